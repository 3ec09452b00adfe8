;; Tic-tac-toe by negamax, and then by alpha-beta on `reduce` and `reduced`.
;;
;; This code is fnsearch's own. It is written to the design that Dan Pelensky describes in
;; "Negamax in Clojure": https://medium.com/@pelensky/negamax-in-clojure-d1d44629ba84
;;
;;   clojure docs/alpha_beta.clj '{:size 3 :board [4]}'

(ns rules)

(defn winning-lines [size]
  (let [rows (partition size (range (* size size)))]
    (concat rows
            (apply map vector rows)
            [(map nth rows (range size))
             (map nth rows (reverse (range size)))])))

(defn available-spaces [{:keys [size board]}]
  (remove (set board) (range (* size size))))

(defn place-marker [board space]
  (update board :board conj space))

(defn current-marker [{:keys [board]}]
  (if (odd? (count board)) "O" "X"))

(defn won-by? [{:keys [size board]} marker]
  (let [held (set (take-nth 2 (if (= marker "X") board (rest board))))]
    (boolean (some #(every? held %) (winning-lines size)))))

(defn won? [board]
  (won-by? board (if (= (current-marker board) "X") "O" "X")))

(defn game-over? [board]
  (or (won? board) (empty? (available-spaces board))))

(defn game-tied? [board]
  (and (game-over? board) (not (won? board))))

;; ---- Every line of play is searched ----

(ns unpruned
  (:require [rules :refer :all]))

(defn final-score [board depth marker]
  (if (game-tied? board)
    0
    (/ (if (won-by? board marker) 1000 -1000) (max depth 1))))

(defn best-space [scores]
  (apply max-key scores (sort (keys scores))))

(declare negamax)

(defn score-spaces [board depth colour marker]
  (letfn [(score [space]
            (let [child (place-marker board space)]
              (- (negamax child (inc depth) (- colour) marker))))]
    (let [spaces (available-spaces board)]
      (zipmap spaces (map score spaces)))))

(defn negamax [board depth colour marker]
  (if (game-over? board)
    (* colour (final-score board depth marker))
    (let [scores (score-spaces board depth colour marker)]
      (if (zero? depth) (best-space scores) (apply max (vals scores))))))

(defn choose-space [board]
  (negamax board 0 1 (current-marker board)))

;; ---- The fold leaves by `reduced` ----

(ns pruned
  (:require [rules :refer :all]
            [unpruned :refer [best-space final-score]]))

(declare negamax)

(defn score-spaces [board depth colour marker alpha beta]
  (letfn [(add-score [scores space]
            (let [child   (place-marker board space)
                  to-beat (apply max alpha (vals scores))
                  score   (- (negamax child (inc depth) (- colour) marker (- beta) (- to-beat)))
                  scored  (assoc scores space score)]
              (if (>= score beta) (reduced scored) scored)))]
    (reduce add-score {} (reverse (available-spaces board)))))

(defn negamax [board depth colour marker alpha beta]
  (if (game-over? board)
    (* colour (final-score board depth marker))
    (let [scores (score-spaces board depth colour marker alpha beta)]
      (if (zero? depth) (best-space scores) (apply max (vals scores))))))

(defn choose-space [board]
  (negamax board 0 1 (current-marker board) ##-Inf ##Inf))

;; ---- Print a choice for each board on the command line ----

(ns user
  (:require [clojure.edn :as edn]))

(doseq [text *command-line-args*]
  (println (pruned/choose-space (update (edn/read-string text) :board vec))))
