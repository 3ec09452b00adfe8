"""The terminal, files and the clock: the only impure part of fnsearch. It holds no search."""
