"""Girvan-Newman: cut the edge that carries the most shortest paths, again and again."""
