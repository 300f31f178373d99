"""Sites for tests: with few games, as dealing a whole year of them is slow."""

import json
import zlib

import pytest

import engine
from engine.views.site import games

from .views.in_node import in_node

_DEAL = """
const { inflateSync } = await import("node:zlib");
const [{ placeOf }, { Packs }] = [await web("site/catalogue.js"), await web("site/packs.js")];
const packs = new Packs(async (name) => inflateSync(readFileSync(`${given.folder}/${name}`)));
const games = [];
for (const [mode, link] of given.wanted) {
  const { series, seed } = placeOf(given.catalogue, mode, link);
  const game = await packs.game(series, seed);
  await game.rest();
  games.push(game);
}
return games;
"""


def dealt_by(site, wanted):
    """Have the browser's code put together the site's game for each mode and link."""
    page = (site / "index.html").read_text("utf-8")
    view = json.loads(page.partition('type="application/json">')[2].partition("</script>")[0])
    (catalogue,) = view["data"]["catalogues"].values()
    return in_node(_DEAL, folder=str(site / "games"), catalogue=catalogue, wanted=wanted)


def all_text(site):
    """Join all that a site's files say, the compressed ones too."""
    files = contents(site).items()
    plain = (zlib.decompress(data) if name.endswith(".bin") else data for name, data in files)
    return b" ".join(plain).decode(errors="ignore")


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
