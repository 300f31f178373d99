"""The page Words shows the use of any term along the scale. `web/words/` draws it."""
