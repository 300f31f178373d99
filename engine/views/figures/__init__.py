"""The figures of the story, the talk and the pages, as typed data. `web/figures/` draws them."""
