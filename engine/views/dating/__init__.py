"""The box that dates a text as one types, and its game, Forge it. `web/dating/` draws them."""
