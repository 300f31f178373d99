"""A hall plays against the model.

`store` keeps the votes in SQLite. The app steers a room: `line` connects it to the slides, and
`steering` grants their wishes. A second process, `server`, runs `phones` for the voters.
"""

READY = "ready"
"""The phones' server prints this once it listens. Any other line says why it does not."""
PATH = "/rooms"
"""The app serves the routes of `line` under this path."""
