"""Find the letters of a PDF page that lie under a black bar.

A bar that is drawn over a name leaves the name in the text layer. Only a picture of the page tells
for certain what a reader cannot see, so a page that may have a bar is drawn.
"""

from ctypes import c_uint
from typing import Any

import numpy as np

_DARKEST_GREY = 40  # of 255
_THINNEST_BAR = 4  # points: anything thinner is a rule
_MOST_PIXELS_ACROSS = 1700
_MARGIN = 0.25  # of a line's height: a bar need not cover the space above and below the letters


def covered_letters(page: Any, text_page: Any) -> set[int]:
    """Give the indexes of the characters whose whole place on the page is black."""
    if not _may_have_a_bar(page):
        return set()
    bitmap = page.render(scale=_MOST_PIXELS_ACROSS / max(page.get_size()), grayscale=True)
    is_black, places = np.squeeze(bitmap.to_numpy()) <= _DARKEST_GREY, bitmap.get_posconv(page)
    covered: set[int] = set()
    for index in range(text_page.count_chars()):
        if not (text_page.get_text_range(index, 1).isalnum() or index - 1 in covered):
            continue  # between white words on a black page, a space is all black too
        left, bottom, right, top = text_page.get_charbox(index, loose=True)
        margin = _MARGIN * (top - bottom)
        corners = places.to_bitmap(left, bottom + margin), places.to_bitmap(right, top - margin)
        (x0, y0), (x1, y1) = np.sort(corners, axis=0).clip(0)
        place = is_black[y0:y1, x0:x1]
        if place.size and place.all():
            covered.add(index)
    return covered


def _may_have_a_bar(page: Any) -> bool:
    """Tell whether a page has a shape that is filled black, or any annotation but a link."""
    from pypdfium2 import raw

    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind != raw.FPDF_ANNOT_LINK:
            return True
    for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        red, green, blue, alpha = (c_uint() for _ in range(4))
        raw.FPDFPageObj_GetFillColor(shape, red, green, blue, alpha)
        left, bottom, right, top = shape.get_bounds()
        is_thick = min(right - left, top - bottom) > _THINNEST_BAR
        if is_thick and max(red.value, green.value, blue.value) <= _DARKEST_GREY:
            return True
    return False
