"""What every algorithm shares: tests, nodes, scoring, growing, classifying and pruning."""
