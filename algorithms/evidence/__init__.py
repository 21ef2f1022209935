"""Whether to believe a result: against chance, over seeds, and across scales."""
