"""Exact modularity: an integer program that gains its constraints round by round."""
