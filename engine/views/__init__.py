"""A view is a run made into something to look at, for any host: the app, the site or one file."""
