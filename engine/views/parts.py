"""A view hands the site a `SitePart`, to have a page there. See `site/further_pages.py`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SitePart:
    """A part is a page at `folder/index.html`, with a link in the site's bar."""

    folder: str
    label: str
    """The page's link has these words."""
    title: str
    description: str
    entry: str
    """This module of `web/` draws the page. It is given an `OnSite`: see `web/host.d.ts`."""
    view: object
    files: Mapping[str, bytes] = field(default_factory=dict)
    """These files lie beside the page, which fetches them by their names."""
    shown: Collection[str] = ()
    """The page makes the texts with these ids public."""
    remarks: Sequence[str] = ()
    """The user should hear these remarks on the page, such as what it makes public."""
