"""Make a game from uploaded files, for the page Make your own."""
