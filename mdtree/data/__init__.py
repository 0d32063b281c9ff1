"""Tables of examples: what their columns are, and the weighted rows that reach a node."""
