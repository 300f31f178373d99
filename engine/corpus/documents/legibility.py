"""Say when text cannot be read by its looks alone. The readers of every format share this."""

Colour = tuple[int, int, int]
"""A colour is its red, green and blue, each from 0 to 255."""
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
SMALLEST_TYPE = 2  # points
FAINTEST = 16  # of 255: ink that differs less from its ground does not show


def is_too_faint(ink: Colour, ground: Colour) -> bool:
    """Tell whether ink is lost on its ground, as white is on white, and black on a black bar."""
    return all(abs(one - other) < FAINTEST for one, other in zip(ink, ground, strict=True))
