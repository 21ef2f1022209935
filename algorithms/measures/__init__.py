"""Measures of graphs, partitions and pairs of partitions."""
