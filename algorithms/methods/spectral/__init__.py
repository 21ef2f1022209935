"""Spectral clustering: place the nodes by the Laplacian's eigenvectors, and group them there."""
