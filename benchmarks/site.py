"""Measure what `publish` writes, and the most that any link needs for its first pair.

The papers' text comes from WHICHNEWER_CORPUS. Without it, only the speeches are measured.
Exits 1 if a budget is missed.
"""

import gzip
import json
import os
import sys
import time
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from engine import config, publish

from .driving import print_budgets

MOST_FILES_OF_AN_UPLOAD = 1000  # on itch.io, and in Cloudflare's upload


def sizes_in(site: Path) -> list[int]:
    return [path.stat().st_size for path in site.rglob("*") if path.is_file()]


def most_for_a_first_pair(site: Path) -> float:
    """Add up the kB of the gzipped page, a list of games and the first pair's packs, at worst.

    The dailies of the earliest sites are left out: they share one large list, as no page links
    to them any more.
    """
    page = (site / "index.html").read_bytes()
    view = json.loads(page.partition(b'type="application/json">')[2].partition(b"</script>")[0])
    (catalogue,) = view["data"]["catalogues"].values()
    needs = []
    for series in catalogue["series"]:
        if series["mode"] != "pairs" or series["first"][4] == "-":
            continue
        content = (site / "games" / series["file"]).read_bytes()
        listed = json.loads(zlib.decompress(content))
        packs = [(site / "games" / name).stat().st_size for name in listed["packs"]]
        for deal in listed["series"][series["place"]]["deals"].values():
            needs.append(len(content) + sum(packs[number] for number in set(deal["packs"][0])))
    return (len(gzip.compress(page)) + max(needs)) / 1e3


def main() -> None:
    os.environ["WHICHNEWER_OFFLINE"] = "1"
    rows: list[tuple[str, float, float]] = []
    files_in_all = 0
    with TemporaryDirectory() as folder:
        for name in ["speeches", "arxiv"] if config.corpus() else ["speeches"]:
            started = time.perf_counter()
            publish(site := Path(folder, name), name)
            took, sizes = time.perf_counter() - started, sizes_in(site)
            print(f"{name}: {took:.0f} s for {len(sizes):,} files of {sum(sizes) / 1e6:.1f} MB")
            files_in_all += len(sizes)
            rows.append((f"{name}: kB to a first pair, at most", most_for_a_first_pair(site), 100))
            if name == "speeches":
                rows += [
                    ("speeches: files", len(sizes), 150),
                    ("speeches: MB", sum(sizes) / 1e6, 12),
                ]
        publish(file := Path(folder, "game.html"), "speeches")
        print(f"The speeches as one file: {file.stat().st_size / 1e6:.1f} MB")
    rows.append(("all runs: files", files_in_all, MOST_FILES_OF_AN_UPLOAD))
    sys.exit(print_budgets(rows))


if __name__ == "__main__":
    main()
