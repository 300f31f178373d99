"""The quiz chooses its deck, deals pairs and makes cards here."""
