"""Omni, mdtree's own algorithm. Start reading at algorithm.py."""
