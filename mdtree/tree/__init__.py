"""What every algorithm shares: tests, nodes, the grower, classification and pruning."""
