"""The Blend page and `tune`'s report, as data and words."""
