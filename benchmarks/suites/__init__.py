"""Each module here has a `races(seed)` generator and a TITLE."""
