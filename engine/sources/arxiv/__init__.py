"""arXiv: its ids and categories, its API, the cache of abstracts, and harvesting a corpus."""
