"""Users' files in and out, and dates and numbers as people spell them."""
