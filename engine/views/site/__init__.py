"""The static site has the games, the story and the talk as files that any host can serve."""
