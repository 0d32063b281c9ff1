"""Checking and converting the rows that users give, so that the mathematics can trust them.

A file, a list, an array and a DataFrame each become a `Table` of columns (files/, in_memory). From
there on they are treated alike. To learn from a table, `kinds` decides what each column is. To
classify a table, `rows` reads it as the tree's own columns were read, and `cells` reads each cell.
"""
