"""Graph files in. Every reader yields `Records`, and `build_graph` makes them a graph."""
