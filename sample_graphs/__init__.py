"""The sample graphs and their catalogue."""
