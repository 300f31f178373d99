"""This package knows arXiv: its ids, categories and API, the cache of abstracts, and harvesting."""
