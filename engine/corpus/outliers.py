"""Find labels that lie far from all the others, such as 1019 typed for 2019."""

import numpy as np
import pandas as pd

_MOST_SHARE = 0.02


def far_labels(labels: "pd.Series[float]") -> "pd.Series[bool]":
    """Mark the few labels at either end that lie beyond a gap wider than all the rest span."""
    ordered = np.sort(labels.to_numpy())
    most = max(1, int(_MOST_SHARE * len(ordered)))
    bulk = ordered[most:-most]
    if len(np.unique(bulk)) < 3:  # a rare class is no slip
        return pd.Series(False, labels.index)
    cuts = np.flatnonzero(np.diff(ordered) > np.ptp(bulk))
    lowest = max(ordered[cuts[cuts < most] + 1], default=-np.inf)
    highest = min(ordered[cuts[cuts >= len(ordered) - most - 1]], default=np.inf)
    return ~labels.between(lowest, highest)
