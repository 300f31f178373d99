"""Making a run. Start at `pipeline.train`."""
