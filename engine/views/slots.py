"""Words can have slots, such as `{count}`, which are filled in here or later in the browser."""

import re
from collections.abc import Mapping

SLOT = re.compile(r"\{(\w+)\}")


def fill(text: str, /, **values: object) -> str:
    """Put values into a text's slots. A slot that is given no value stays as it is."""
    return SLOT.sub(lambda slot: str(values.get(slot[1], slot[0])), text)


def worded(defaults: Mapping[str, str], own: Mapping[str, str], comparative: str) -> dict[str, str]:
    """Replace default words by a talk's own, and fill in the comparative, such as "newer"."""
    return {
        name: fill(own.get(name, text), comparative=comparative, Comparative=comparative.title())
        for name, text in defaults.items()
    }
