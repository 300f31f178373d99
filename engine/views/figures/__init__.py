"""Pure functions from numbers to a Plotly figure, its takeaway and its data."""
