"""The pages share these parts: the frame, cached loaders, text rendering and figures."""
