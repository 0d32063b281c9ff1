"""Ways to show a tree: as text, as rules, as Python, as a diagram and as plots."""
