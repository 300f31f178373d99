"""The page Make your own is made of these parts."""
