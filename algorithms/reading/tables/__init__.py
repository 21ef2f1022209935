"""Tables of text, from CSV and its relatives or from a workbook, and what they mean."""
