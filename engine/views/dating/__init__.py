"""A box dates a text as one types, and has the game Forge it. `web/dating/` draws both."""
