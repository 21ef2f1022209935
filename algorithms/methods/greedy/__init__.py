"""Greedy agglomeration: always merge the pair of clusters that gains most."""
