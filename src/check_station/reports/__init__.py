"""A night's journal as totals, a chart and a CSV table."""
