"""The dater `lookalikes` asks the most similar dated texts."""
