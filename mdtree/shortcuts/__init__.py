"""Short cuts that make large tables fast. You can understand the algorithms without them.

A short cut only leaves work out: it skips tests that cannot win, or it remembers a result. The
tests that remain are scored and chosen by the plain code, so the tree is the same.

Each algorithm has a file here with a subclass of it, which overrides a few methods. `fit` uses that
subclass for a large table, unless you have edited the plain code or are debugging it (see
fitting/plain_code.py). docs/shortcuts.md explains the ideas.
"""
