"""Markov clustering: the flow matrix, its rounds, and the attractors it ends on."""
