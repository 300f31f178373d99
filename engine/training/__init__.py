"""This package makes a run. Start at `pipeline.train`."""
