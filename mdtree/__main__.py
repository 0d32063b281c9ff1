"""`python -m mdtree` is the `mdtree` command."""

from mdtree.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
