"""Find the letters of a PDF page that no reader sees: under a bar, or in the colour of the page.

Such letters are still in the text layer. Only a picture of the page tells for certain what a reader
cannot see, so a page that may hide something is drawn.
"""

from ctypes import c_uint
from typing import Any

import numpy as np

from .legibility import FAINTEST, WHITE, Colour, is_too_faint

Box = tuple[float, float, float, float]
"""A box is its left, bottom, right and top."""
_DARKEST_GREY = 40  # of 255
_THINNEST_BAR = 4  # points: anything thinner is a rule
_MOST_PIXELS_ACROSS = 1700
_MARGIN = 0.25  # of a line's height: a bar need not cover the space above and below the letters


def unseen_letters(page: Any, text_page: Any, is_scan: bool) -> set[int]:
    """Give the indexes of the characters that leave no trace on the page.

    A blank place alone proves nothing: a font may be missing here, and a scan's text layer is never
    drawn. So the place must be black, or else be one where `_suspect_boxes` expects hidden text.
    """
    suspects = [] if is_scan else _suspect_boxes(page)
    if not suspects and not _may_have_a_black_bar(page):
        return set()
    bitmap = page.render(scale=_MOST_PIXELS_ACROSS / max(page.get_size()), grayscale=True)
    greys, places = np.squeeze(bitmap.to_numpy()), bitmap.get_posconv(page)
    unseen: set[int] = set()
    for index in range(text_page.count_chars()):
        if not (text_page.get_text_range(index, 1).isalnum() or index - 1 in unseen):
            continue  # between white words on a black page, a space is all black too
        left, bottom, right, top = text_page.get_charbox(index, loose=True)
        margin = _MARGIN * (top - bottom)
        corners = places.to_bitmap(left, bottom + margin), places.to_bitmap(right, top - margin)
        (x0, y0), (x1, y1) = np.sort(corners, axis=0).clip(0)
        place = greys[y0:y1, x0:x1]
        if not place.size:
            continue
        is_blank = np.ptp(place) < FAINTEST
        if place.max() <= _DARKEST_GREY or (
            is_blank and any(_overlap((left, bottom, right, top), box) for box in suspects)
        ):
            unseen.add(index)
    return unseen


def _suspect_boxes(page: Any) -> list[Box]:
    """List the places of white text, and of text that a filled shape was drawn over."""
    from pypdfium2 import raw

    written: list[Box] = []
    suspects: list[Box] = []
    for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH]):
        box = bounds_on_page(each)
        if each.type == raw.FPDF_PAGEOBJ_TEXT:
            written.append(box)
            if is_too_faint(_fill(each), WHITE):
                suspects.append(box)
        elif _is_thick(each) and any(_overlap(box, text) for text in written):
            suspects.append(box)
    return suspects


def _may_have_a_black_bar(page: Any) -> bool:
    """Tell whether a page has a shape that is filled black, or any annotation but a link."""
    from pypdfium2 import raw

    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind != raw.FPDF_ANNOT_LINK:
            return True
    shapes = filter(_is_thick, page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
    return any(max(_fill(shape)) <= _DARKEST_GREY for shape in shapes)


def bounds_on_page(page_object: Any) -> Box:
    """Give an object's box. Within a form it has the form's coordinates, so give the form's box."""
    while page_object.container is not None:
        page_object = page_object.container
    return page_object.get_bounds()


def _fill(page_object: Any) -> Colour:
    from pypdfium2 import raw

    red, green, blue, alpha = (c_uint() for _ in range(4))
    raw.FPDFPageObj_GetFillColor(page_object, red, green, blue, alpha)
    return red.value, green.value, blue.value


def _is_thick(shape: Any) -> bool:
    left, bottom, right, top = shape.get_bounds()
    return min(right - left, top - bottom) > _THINNEST_BAR


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
