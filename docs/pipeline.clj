;; A lazy game tree, stages that reshape it, and a fold that scores it. This code is fnsearch's
;; own; the idea is John Hughes's, from "Why Functional Programming Matters".
;;
;; Load alpha_beta.clj first, for the rules of tic-tac-toe.

(ns pipeline
  (:require [rules :refer :all]))

(defn game-tree
  ([board] (game-tree board 0))
  ([board ply]
   (let [turn (if (= (current-marker board) "X") 1 -1)]
     (if (game-over? board)
       {:board board :turn turn :score (if (won? board) (/ (* turn -1000) (max ply 1)) 0)}
       {:board board :turn turn :moves (available-spaces board)
        :child (fn [move] (game-tree (place-marker board move) (inc ply)))}))))

(defn map-children [stage tree]
  (if (:child tree)
    (update tree :child #(comp stage %))
    tree))

(defn to-depth [n tree]
  (if (zero? n)
    (merge {:score 0} (dissoc tree :moves :child))
    (map-children #(to-depth (dec n) %) tree)))

(defn ordered [rank tree]
  (->> (update tree :moves #(sort-by (partial rank tree) > %))
       (map-children #(ordered rank %))))

(defn fold [node colour nodes alpha beta]
  (cond
    (:score node)              [(* colour (:score node)) nil nodes]
    (not= (:turn node) colour) (update (fold node (- colour) nodes (- beta) (- alpha)) 0 -)
    :else
    (reduce (fn [[best choice before] move]
              (let [child           ((:child node) move)
                    [score _ after] (fold child colour (inc before) (max alpha best) beta)
                    so-far          (if (> score best) [score move after] [best choice after])]
                (if (>= (first so-far) beta) (reduced so-far) so-far)))
            [##-Inf nil nodes]
            (:moves node))))

(defn alpha-beta [tree]
  (fold tree (:turn tree) 1 ##-Inf ##Inf))

;; One random game. `random-below` takes a limit and a seed, and gives a number and the next seed.
(defn playout [random-below tree seed]
  (if (:score tree)
    [(:score tree) seed]
    (let [[place following] (random-below (count (:moves tree)) seed)]
      (recur random-below ((:child tree) (nth (:moves tree) place)) following))))

(in-ns 'user)
