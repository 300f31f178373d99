"""The quiz: choosing the deck, dealing pairs and making cards."""
