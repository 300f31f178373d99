"""A run made into something to look at, for any host: the app, the static site or one file."""
