"""What the app adds to an export: its colours, and the Python that repeats a view."""
