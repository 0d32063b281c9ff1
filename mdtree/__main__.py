"""`python -m mdtree` is the `mdtree` command."""

from mdtree.cli import program

if __name__ == "__main__":
    raise SystemExit(program())
