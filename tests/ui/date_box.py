"""The browser's half of the box on the page Date a text, for tests that have no browser."""

import json

from ui.dating.as_you_type import OWN_TEXT


def typed(app, words):
    app.session_state[OWN_TEXT] = words
    return app.run()


def mounted(app):
    return [json.loads(each.proto.json) for each in app.get("bidi_component")]


def box_of(app):
    """Give the `AppBox` that the page sent to the browser."""
    return next(each["view"] for each in mounted(app) if "box" in each.get("view", {}))
