"""The commands of `whichnewer`. Each imports what it needs, so that all start quickly."""
