"""The quiz: choosing the deck, dealing pairs, making cards and keeping score."""
