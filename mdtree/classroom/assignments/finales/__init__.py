"""The programs that end the ready-made sets: each grows a thesis tree with the student's functions.

They are lifted into the kit as `grow_NAME.py`, where their mathematics comes from the student's
file. So they may use only `mdtree.maths` and `shared`, and must leave every task's work to it.
"""
