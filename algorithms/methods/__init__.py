"""The community detection methods, one module or small package each."""
