"""The talk: slides made from a run, as one HTML document for the app and for export."""
