"""The figures of the story, the talk and the pages are typed data, which `web/figures/` draws."""
