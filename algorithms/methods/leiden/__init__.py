"""Leiden: the moves of Louvain, and a refinement that keeps every community connected."""
