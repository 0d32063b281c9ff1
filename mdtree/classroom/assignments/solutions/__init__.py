"""The solutions to tasks that are not functions of `mdtree.maths` just as they stand.

The library's trees handle weights, unknown values and rounding error. These work on plain values,
as a student's should. They are copied into kits, so they may import only from `mdtree.maths`.
"""
