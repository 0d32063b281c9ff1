"""Ways to show a tree: as text, as rules, as Python, as a diagram and as plots.

conditions.py   what each branch requires, which all the others start from
text.py, rules.py, python.py    a tree as indented text, as if-then rules and as a program
typeset.py, palette.py          the wording and the colours of every picture
boxes.py        what a diagram says; dot.py and plots/tree_figure.py draw it
picture.py      a diagram to save, whole or in steps; render.py runs Graphviz
plots/          what the tests do to the rows
"""
