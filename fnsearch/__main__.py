"""`python -m fnsearch`."""

from fnsearch.shell.commands import main

if __name__ == "__main__":
    raise SystemExit(main())
