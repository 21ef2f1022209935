"""Louvain: move nodes while Q rises, collapse the communities, and start again."""
