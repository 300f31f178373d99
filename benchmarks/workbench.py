"""Measure the workbench on big tables: the CPU time of `import`, a drag, and the size of its
page."""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import engine
from engine.evaluation.metrics import AUC, PAIRS, RMSE
from engine.views import modules
from engine.views.workbench.export import site_page

from .blending import LARGE, Budget, invented_table
from .driving import WHICHNEWER_APP, chromium, print_budgets, serve, settle

_FRAMES = """async (slider) => {
  const times = [];
  slider.dispatchEvent(new PointerEvent("pointerdown"));
  for (let value = 1; value <= 99; value++) {
    const begun = new Promise((done) => requestAnimationFrame(() => done(performance.now())));
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
    const started = await begun;
    await new Promise((painted) => setTimeout(painted));
    times.push(performance.now() - started);
  }
  const released = performance.now();
  dispatchEvent(new PointerEvent("pointerup"));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return [times, performance.now() - released];
}"""


def importing(folder: Path, rows: int, models: int, budget: float) -> Budget:
    """Time the whole command, from the start of Python, on a CSV file with every digit."""
    table, run = folder / f"{rows}.csv", folder / f"run-{rows}"
    invented_table(RMSE, rows, models).to_csv(table, index_label="id")
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [WHICHNEWER_APP[0], "import", str(table), "--target", "target", "--out", str(run)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return f"import, {rows:,} rows of {models} models (s of CPU)", seconds, budget


def dragging(folder: Path, metric: str) -> list[Budget]:
    """Time each frame of a drag until it is painted, and then the figures on all rows."""
    files = folder / metric
    files.mkdir()
    table = invented_table(metric, *LARGE)
    table[["target"]].to_csv(files / "train.csv", index=False)
    for name in table.columns[:-1]:
        np.save(files / f"{name}.npy", table[name])
    run = engine.import_predictions(files, folder / f"run-{metric}", "target")
    environment = {"WHICHNEWER_HOME": str(folder), "WHICHNEWER_RUN": str(run.folder)}
    with chromium() as browser, serve(WHICHNEWER_APP, environment) as server:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(300_000)
        page.goto(f"{server.url}/blend?metric={metric}")
        settle(page)
        page.wait_for_selector(".verdict strong")
        page.wait_for_timeout(3000)  # for Plotly to draw the charts further down
        times, release = page.get_by_role("slider").first.evaluate(_FRAMES)
    what = "{:,} rows, {} models".format(*LARGE) + f", {metric}"
    return [
        (f"{what}: a frame, median (ms)", float(np.median(times)), 16),
        (f"{what}: a frame, 95% (ms)", float(np.quantile(times, 0.95)), 16),
        (f"{what}: the verdict on release (ms)", release, 500),
    ]


def page_size(name: str) -> Budget:
    """Measure the site's page, which holds every held-out row."""
    part = site_page(engine.load_run(name))
    assert part is not None
    page = modules.document(part.entry, part.view, part.title).encode()
    return f"blend/ of {name} (MB)", sum(map(len, [page, *part.files.values()])) / 1e6, 1


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        budgets = [importing(Path(scratch), 2000, 3, 3), importing(Path(scratch), 200_000, 10, 15)]
        for metric in (RMSE, AUC, PAIRS):
            budgets += dragging(Path(scratch), metric)
    budgets += [page_size("arxiv"), page_size("speeches")]
    sys.exit(print_budgets(budgets))
