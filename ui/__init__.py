"""What the pages share: the frame, cached loaders, text rendering and figures."""
