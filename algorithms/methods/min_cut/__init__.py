"""The global minimum cut: Karger's random contractions, and an exact solver."""
