"""How good a made game's model is, in one sentence."""

from ..evaluation.scores import Scorer
from ..run import Run
from ..views.wording import percent


def verdict(run: Run) -> str:
    """Judge the model on the test documents, and claim only what their interval bears out."""
    if not run.has_model:
        return (
            "These are too few documents to tell whether a model has learnt anything, so people "
            "play this game without an opponent."
        )
    test = run.held_out("test")
    accuracy = Scorer(test, run.scale.min_gap).score(test[run.leader].to_numpy()).accuracy
    found = (
        f"On {test['group'].nunique():,} documents that it had not read, the model picks the newer "
        f"of two passages {percent(accuracy.value, 0)} of the time (95% interval "
        f"{100 * accuracy.low:.0f}–{percent(accuracy.high, 0)})"
    )
    if accuracy.low > 0.5:
        return f"{found}, where a coin gets 50%."
    return f"{found}, so it may be no better than a coin."
