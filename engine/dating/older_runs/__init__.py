"""Runs of formats 4 and 5 date a whole document in this way, so that their dates never change."""
