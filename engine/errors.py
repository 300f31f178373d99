"""The one exception that stands for a problem the user can mend."""


class WhichNewerError(Exception):
    """Bad input or a missing piece. The message names the cause and is fit to show as it is."""
