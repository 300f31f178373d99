"""What the story and the live figures are sent, for tests that cannot run their scripts."""

import json

_NO_SENTENCES = ("rules", "examples", "originals", "terms", "at_first", "pieces")
"""These parts of a view hold patterns, or the words of the run's own texts."""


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


def page_words(app):
    """The sentences of the text box, Words and the lab, which the browser draws."""

    def sentences(value):
        if isinstance(value, str):
            return [value] if " " in value else []
        if isinstance(value, dict):
            value = [part for key, part in value.items() if key not in _NO_SENTENCES]
        return [s for part in value for s in sentences(part)] if isinstance(value, list) else []

    return sentences(
        [data["view"] for data in mounted(app) if data.keys() == {"key", "view", "files"}]
    )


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
