"""What the story and the live figures are sent, for tests that cannot run their scripts."""

import json


def mounted(app):
    return [json.loads(each.proto.json) for each in app.get("bidi_component") if each.proto.json]


def _parts(app):
    views = [view for view in mounted(app) if isinstance(view, dict)]
    stories = [view["view"] for view in views if isinstance(view.get("view"), dict)]
    chapters = [chapter for story in stories for chapter in story.get("chapters", ())]
    return [part for chapter in chapters for part in chapter["parts"]] + views


def live_figures(app):
    parts = (part for part in _parts(app) if isinstance(part, dict))
    return [part["figure"] for part in parts if "drawing" in part.get("figure", ())]


def live_words(app):
    """The prose, as HTML, and the figures' words."""
    prose = [part for part in _parts(app) if isinstance(part, str)]
    return prose + [words for figure in live_figures(app) for words in figure["words"].values()]


def names_by_gap(app):
    """What the key of accuracy by gap calls each model."""
    drawings = (figure["drawing"] for figure in live_figures(app))
    return [each["name"] for d in drawings if d["kind"] == "gaps" for each in d["series"]]


def presentation(app):
    """Return the slides that the page shows, or None."""
    views = [view for view in mounted(app) if isinstance(view, dict)]
    return next((view for view in views if "slides" in view), None)


def slide_words(app):
    """Return the slides' prose as HTML, with their headings and the texts of their cards."""
    talk = presentation(app) or {"slides": [], "rounds": []}
    parts = [part for slide in talk["slides"] for part in slide["parts"]]
    words = [part if isinstance(part, str) else part.get("text", "") for part in parts]
    return "\n".join(words + [card["text"] for each in talk["rounds"] for card in each["cards"]])
