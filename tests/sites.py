"""Sites for tests: with few games, as dealing a whole year of them is slow."""

import pytest

import engine
from engine.views.site import games


def contents(site):
    files = (path for path in site.rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


def publish_small(out, **options):
    with pytest.MonkeyPatch.context() as patch:
        for name, few in {
            "USUAL_GAMES": 4,
            "GAMES_OF_A_KIND": 1,
            "DAYS_BEFORE": 1,
            "DAYS": 3,
        }.items():
            patch.setattr(games, name, few)
        return engine.publish(out, **options)
