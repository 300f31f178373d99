"""Put a range into words. A side that is open has NaN for its end."""

import math

from ..scale import Scale


def is_open(guess: float, low: float, high: float) -> bool:
    """Tell whether a text has a guess, and a range that lacks an end."""
    return not math.isnan(guess) and (math.isnan(low) or math.isnan(high))


def range_in_words(scale: Scale, low: float, high: float) -> str:
    """Give "1872 to 1890", or "1890 or later" for a range with an open side."""
    if math.isnan(low) and math.isnan(high):
        return scale.word("any date", "any value")
    if math.isnan(high):
        return f"{scale.point(low)} or {scale.word('later', 'higher')}"
    if math.isnan(low):
        return f"{scale.point(high)} or {scale.word('earlier', 'lower')}"
    return f"{scale.point(low)} to {scale.point(high)}"
