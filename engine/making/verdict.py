"""Say in one sentence how good a made game's model is."""

from ..corpus.splits import FEWEST_GROUPS, SPLITS
from ..evaluation.scores import Scorer
from ..run import Run
from ..views.wording import percent


def verdict(run: Run, documents: int) -> str:
    """Judge the model on the test documents, and claim only what their interval bears out.

    The run was made of so many dated `documents`.
    """
    if not run.has_model:
        are_few = documents < len(SPLITS) * FEWEST_GROUPS
        fault = "too few" if are_few else "too short, or too close in date,"
        return (
            f"These documents are {fault} to tell whether a model has learnt anything. So people "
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
