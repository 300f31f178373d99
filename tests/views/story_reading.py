"""Our story on any run, built once for all the tests that read it."""

import re
from functools import cache
from html import unescape

from engine.views.markdown import Findings
from engine.views.story.building import build
from engine.views.story.dialect import OURS, PAGES, read_story


@cache
def story_of(run):
    return build(read_story(OURS), Findings(run), dict.fromkeys(PAGES, "")).story


def parts(story):
    return [part for chapter in story.chapters for part in chapter.parts]


def plates(story):
    return {part.name: part.figure for part in parts(story) if not isinstance(part, str)}


def prose(story):
    markup = " ".join(part for part in parts(story) if isinstance(part, str))
    return " ".join(unescape(re.sub("<[^>]*>", "", markup)).split())
