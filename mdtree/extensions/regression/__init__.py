"""Regression trees, which predict a number and not a class. Start with algorithm.py."""
