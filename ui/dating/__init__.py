"""The page Date a text is made of these parts."""
