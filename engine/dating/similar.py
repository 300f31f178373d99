"""Find the training texts that are most like a new text."""

from typing import TYPE_CHECKING, cast

import pandas as pd

from ..daters import Ability, first_with
from ..daters.ensemble import members_of
from ..errors import WhichNewerError
from ..explain import lookalikes
from ..run.stored import StoredRun

if TYPE_CHECKING:
    from ..daters.neural.base import TransformerDater


def similar_texts(run: StoredRun, text: str, count: int) -> pd.DataFrame:
    """Ask the run's `lookalikes`, or else the index that an earlier release stored in it."""
    read = run.opening(text)
    if run.searcher:
        return lookalikes.nearest(run.dater(run.searcher), read, count)
    reader = first_with(Ability.VECTORS, run.trained)
    if run.old_index is None or reader is None:
        raise WhichNewerError("This run has no index of texts. Train it with the dater lookalikes.")
    loaded = run.dater(reader)
    dater = cast("TransformerDater", members_of(loaded)[0])
    return run.old_index.nearest(dater.vectors([read])[0], count, read)
