"""The programs that end the ready-made sets. Each grows a tree with the student's own functions.

They are copied into the kit as `grow_NAME.py`. There, whatever they import from `mdtree.maths` or
from solutions/ comes from the student's file, so they may import only those and `shared`.
"""
