"""The imperative shell round the pure core: the terminal, files and processes. It has no search."""
