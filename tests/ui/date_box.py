"""The browser's half of the box on the page Date a text, for tests that have no browser."""

from ui.dating.as_you_type import OWN_TEXT

from .live import mounted


def typed(app, words):
    app.session_state[OWN_TEXT] = words
    return app.run()


def box_of(app):
    """Give the `AppBox` that the page sent to the browser."""
    return next(each["view"] for each in mounted(app) if "box" in each.get("view", {}))
