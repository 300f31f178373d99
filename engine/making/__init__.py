"""Making a game from uploaded files, as the page Make your own does it."""
