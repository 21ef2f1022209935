"""The spectral story."""
