"""What Clojure has and Python lacks. Nothing here is about games."""
