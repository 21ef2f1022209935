"""k-means, k-median and k-center on a graph, with nodes for centres and hops for distance."""
