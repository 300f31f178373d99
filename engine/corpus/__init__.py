"""A table of texts is made ready here: cleaned, cut, labelled and split."""
