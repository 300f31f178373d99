"""What the browser is given to draw a site's own parts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Destination:
    label: str
    address: str
    is_current: bool


@dataclass(frozen=True)
class Frame:
    """The bar above a page, and the lines below it."""

    title: str
    """The name that the user gave the site. It may be empty."""
    pages: list[Destination]
    runs: list[Destination]
    foot: list[str]
    addresses: dict[str, str]
    """The address of each of this run's pages, by its name and as seen from this page."""


@dataclass(frozen=True)
class Signpost:
    """A page at the root of a site whose first run is not published."""

    runs: list[Destination]
    """The same page of each run that is."""
