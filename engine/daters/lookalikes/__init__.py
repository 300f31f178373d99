"""The dater that asks the most similar dated texts: its terms, its index and its guess."""
