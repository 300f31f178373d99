"""One exception stands for every problem that the user can mend."""


class WhichNewerError(Exception):
    """The input is bad, or a piece is missing.

    The message names the cause, and is fit to show as it is.
    """
