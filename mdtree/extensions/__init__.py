"""Algorithms and ways of pruning that go beyond the thesis's five."""
