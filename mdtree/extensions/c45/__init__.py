"""C4.5: its choice of a test, and its way of pruning."""
