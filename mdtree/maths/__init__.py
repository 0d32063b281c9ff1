"""The thesis's equations, one function each, on plain numbers, tuples and lists."""
