"""A table of texts made ready: cleaned, cut, labelled and split."""
