;; Alpha-beta with a table of bounds, which is handed from call to call. It is the twin of
;; fnsearch/lessons/memory.py. Load alpha_beta.clj first, for the rules of tic-tac-toe.

(ns memory
  (:require [rules :refer :all]
            [unpruned :refer [best-space final-score]]))

(declare negamax)

(defn position [board]
  [(set (take-nth 2 (:board board))) (set (take-nth 2 (rest (:board board))))])

(defn score-spaces [board depth colour marker alpha beta table]
  (letfn [(add-score [[scores known] space]
            (let [child           (place-marker board space)
                  to-beat         (apply max alpha (vals scores))
                  [reply learned] (negamax child (inc depth) (- colour) marker
                                           (- beta) (- to-beat) known)
                  scored          [(assoc scores space (- reply)) learned]]
              (if (>= (- reply) beta) (reduced scored) scored)))]
    (reduce add-score [{} table] (reverse (available-spaces board)))))

(defn negamax [board depth colour marker alpha beta table]
  (let [[lower upper] (get table (position board) [##-Inf ##Inf])]
    (cond
      (game-over? board) [(* colour (final-score board depth marker)) table]
      (and (pos? depth) (or (>= lower beta) (= lower upper))) [lower table]
      (and (pos? depth) (<= upper alpha)) [upper table]
      :else
      (let [[scores learned] (score-spaces board depth colour marker alpha beta table)
            score            (apply max (vals scores))
            bounds           [(if (> score alpha) score lower) (if (< score beta) score upper)]]
        [(if (zero? depth) (best-space scores) score)
         (assoc learned (position board) bounds)]))))

(defn choose-space [board]
  (first (negamax board 0 1 (current-marker board) ##-Inf ##Inf {})))

(in-ns 'user)
