"""Tell users what a file that they may hand out holds of their own texts."""

from collections.abc import Iterable

from .. import config
from ..run import Run


def is_ours(run: Run) -> bool:
    """Tell whether the run comes with the project, so that its texts are public already."""
    return config.SHIPPED.resolve() in run.folder.resolve().parents


def count_shown(run: Run, shown: Iterable[str]) -> int:
    """Count the run's texts among `shown`, which may name each by its id or by its public id."""
    named, ids = set(shown), {*run.deck["id"], *run.predictions["id"]}
    return sum(each in named or run.source.public_id(each) in named for each in ids)


def on_texts_in_file(run: Run, shown: Iterable[str]) -> list[str]:
    """Give the remark on a file that shows these texts. Our own runs need none."""
    if is_ours(run) or not (count := count_shown(run, shown)):
        return []
    return [f"Whoever gets the file can read {count:,} of your {run.scale.items}."]
