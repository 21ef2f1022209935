"""Results out: tables for spreadsheets, and graph files for Gephi, Cytoscape and NetworkX."""
