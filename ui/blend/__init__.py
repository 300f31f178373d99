"""The page Mix the models is made of these parts."""
