"""The thesis's five algorithms: ID3, JE, LAC1, LAC2 and NLAC.

They all grow a tree by the recursion in tree/grow.py. Each file here holds the one step in which
its algorithm differs from the others: which tests to try at a node.
"""
