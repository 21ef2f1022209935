"""Cut clustering: maximum flows, the cut tree, and the values of alpha that matter."""
