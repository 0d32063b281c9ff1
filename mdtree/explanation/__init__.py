"""The worked solution that `explain` writes: the arithmetic behind a tree, step by step.

Start with solution.py, which is the outline. A function whose name ends in `_working` yields the
blocks of one part of it: headings, paragraphs, formulas, tables and figures (blocks.py). A
`Document` holds those blocks, and each file in formats/ writes them in one form.
"""
