"""Clique percolation: finding the cliques, and rolling through them."""
