;; Put your own search in place of ours.
(load-file "docs/alpha_beta.clj")
(require '[clojure.edn :as edn])

(doseq [line (line-seq (java.io.BufferedReader. *in*))]
  (println (pruned/choose-space (edn/read-string line))))
