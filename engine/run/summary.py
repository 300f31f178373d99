"""Write what a run prints in a notebook."""

import pandas as pd

from ..evaluation.blending import percentages
from ..evaluation.pairs import Pairs
from .stored import StoredRun


def summary(run: StoredRun) -> str:
    """Say what a run knows, and how each of its models does on the rows that it reports."""
    scale, counts = run.scale, run.manifest["corpus"]["papers"]
    lines = [f"Run {run.folder}: {sum(counts.values()):,} {scale.items} from {run.known_range}."]
    if not run.has_model:
        return f"{lines[0]} It has a game, and no model."
    split = "test" if counts.get("test") else "tune"
    rows = run.held_out(split)
    pairs, shares = Pairs.of(rows, scale.min_gap), percentages(run.weights)
    table = pd.DataFrame(index=run.models).assign(
        weight=[f"{shares[name]}%" if name in shares else "" for name in run.models],
        error=[scale.amount((rows[name] - rows["target"]).abs().mean()) for name in run.models],
    )
    if len(pairs):
        table["pairs right"] = [f"{pairs.accuracy(rows[name]):.1%}" for name in run.models]
    lines.append(f"On the {len(rows):,} {scale.items} of `{split}`:")
    return "\n".join([*lines, table.rename(columns={"error": "mean error"}).to_string()])
