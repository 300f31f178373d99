"""What a view hands the site, to have a page there. `site/parts.py` lists those that do."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SitePart:
    """A page at `folder/index.html`, with a link in the site's bar."""

    folder: str
    label: str
    """Its link's words."""
    title: str
    description: str
    entry: str
    """Its module in `web/`, whose default export gets an `OnSite`: see `web/host.d.ts`."""
    view: object
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Files beside the page, which it fetches by these names."""
    shown: Collection[str] = ()
    """The ids of the texts that it makes public."""
    remarks: Sequence[str] = ()
    """What else the user should know of it, such as what it makes public."""
