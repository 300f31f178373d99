"""Find the main text of HTML, wherever on the page it stands.

The page is parsed as a browser parses it. All of its text is read, unless something shows that it
is not the author's prose: it is hidden or struck out, it is marked as a part of the page's frame,
it is a menu of links, or it is code.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .document import Document, Refused, count_letters, is_table_data, joined
from .web_styles import unseen

_NO_TEXT = set(
    "head title script style template noscript noframes iframe select datalist rt rp rtc "
    "annotation annotation-xml audio video canvas".split()
)
_PREFORMATTED = {"pre", "xmp", "listing", "plaintext", "textarea"}
_BLOCKS = _PREFORMATTED | set(
    "p div li ul ol dl dd dt table tr td th caption blockquote section article main aside nav "
    "header footer address center details summary fieldset figure figcaption form hr "
    "h1 h2 h3 h4 h5 h6".split()
)
_MARKS = "sup:has(a), a:has(> sup), .pagenum, .headerlink, .footnote-reference, .mw-editsection"
_MARGIN_NOTES = (  # comments and footnotes, as Word, LibreOffice and Google Docs save them
    "[style*='mso-element:comment'], [style*='mso-element:footnote'], .MsoCommentReference, "
    "[style*='mso-element:endnote'], .msocomanchor, div[id^=sdfootnote], div[id^=sdendnote], "
    "div:has(> p > a[href^='#cmnt_ref']), div:has(> p > a[href^='#ftnt_ref'])"
)
_COMMENTS = (
    "#comments, #respond, #disqus_thread, .comments, .comments-area, .comment-list, .commentlist, "
    ".comment, .post-comments"
)
_FRAME = (
    "nav, aside, footer, header, form, button, caption, figure:not(:has(blockquote)), figcaption, "
    ":is(h1, h2, h3, h4, h5, h6):not(:has(p)), "  # one with paragraphs in it was never closed
    "pre:has(code), [aria-hidden=true], [role=navigation], [role=banner], [role=contentinfo], "
    "[role=complementary], [role=search], [role=dialog], [role^=doc-endnote], [role=doc-footnote], "
    "svg"
)
_NAMED_AS_FRAME = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|menu|sidebar|footer|masthead|breadcrumbs?|cookies?"
    r"|consent|share|sharing|social|related|newsletter|subscribe|ads?|advert|advertisement|promo"
    r"|pagination|copyright|toc|byline|footnotes?|endnotes?|sr-only|visually-hidden"
    r"|screen-reader-text)(?![a-z])",
    re.IGNORECASE,
)
_MAIN = (
    "main, [role=main], article, [itemprop=articleBody], .entry-content, .post-content, #content"
)

_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe)\b[^<>]*/>", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_EMPTY_LINE = re.compile(r"\n[^\S\n]*\n")
_QUOTED_LINE = re.compile(r"^[ \t]*>.*", re.MULTILINE)
_IN_A_TRANSCRIPT = re.compile(r"(?<!\S)\[(?P<words>[\w ?.]+)\]|\b\d+/[\d-]+|\$\d")
"""These are a transcriber's brackets, as in "[sic]", and sums of money. They are no code."""
_SIGNS_OF_CODE = re.compile(r"[{}<>=\\|$#@/\[\]+]|\w[_(.]\w|\(\)")

_MOST_CODE_SIGNS = 0.03  # for each letter: a letter may have an address in it, a program far more
_LONGEST_MENU_ENTRY = 200  # letters: anything longer is prose within a link that was never closed
_LONGEST_SHORT_ENTRY = 60  # letters, in a list item that is there for its link


class _Place(NamedTuple):
    """A place says in what kinds of element a piece of text stands."""

    is_left_out: bool = False
    in_link: bool = False
    in_list: bool = False
    in_table: bool = False
    is_preformatted: bool = False


@dataclass
class _Block:
    """A block is the text between two tags that start or end a line."""

    place: _Place
    pieces: list[str] = field(default_factory=list)
    linked_letters: int = 0


def from_html(html: str) -> Document:
    """Read a web page, or a piece of one."""
    page = LexborHTMLParser(_SELF_CLOSED.sub("", _CONTROL.sub(" ", html)))
    if page.body is None or page.css_first("frameset"):
        raise Refused("only frames; the pages that they show are files of their own")
    _unlink_runaway_link(page, page.body)
    paragraphs, letters = [], 0
    for block in _blocks(page.body, _left_out(page, page.body)):
        text = "".join(block.pieces)
        if not _is_menu(block, text):
            letters += count_letters(text)
            paragraphs += _prose(block, text)
    return Document(joined(paragraphs), letters_in_file=letters)


def _unlink_runaway_link(page: LexborHTMLParser, body: LexborNode) -> None:
    """Make plain text of a link that holds most of the page, as one that was never closed does."""
    links, sizes = page.css("a[href]:not(a *)"), Counter[str | None]()
    for link in links:  # the parser opens such a link again in every paragraph
        sizes[link.attrs["href"]] += count_letters(link.text())
    for address, size in sizes.most_common(1):
        if size > _LONGEST_MENU_ENTRY and size > _sizes(body, set())[body.mem_id]:
            for link in links:
                if link.attrs["href"] == address:
                    del link.attrs["href"]


def _left_out(page: LexborHTMLParser, body: LexborNode) -> set[int]:
    """Find the elements that do not hold the main text, and give their `mem_id`s."""
    left_out = unseen(page) | {node.mem_id for node in page.css(f"{_MARKS}, {_MARGIN_NOTES}")}
    comments = {node.mem_id for node in page.css(_COMMENTS)}
    if _sizes(body, left_out | comments)[body.mem_id]:  # or else the page is one of comments
        left_out |= comments

    # A name proves little: "has-sidebar" may wrap the page, and so may a heading that was never
    # closed. What holds the marked main text, or else most of the text, is not the frame.
    sizes = _sizes(body, left_out)
    main = max(page.css(_MAIN), key=lambda node: sizes[node.mem_id], default=None)
    main_size = sizes[main.mem_id] if main else 0
    around_main = {node.mem_id for node in _with_ancestors(main)}
    for node in [*page.css(_FRAME), *filter(_is_named_as_frame, page.css("[id], [class]"))]:
        holds_most = _holds_most(sizes[node.mem_id], sizes[body.mem_id], main_size)
        if node.mem_id not in around_main and not holds_most:
            left_out.add(node.mem_id)

    sizes = _sizes(body, left_out)
    half = sizes[body.mem_id] / 2
    if main and sizes[main.mem_id] > half:
        left_out |= _beside(main)
    if any(sizes[message.mem_id] > half for message in page.css("body > pre")):
        # A mail archive puts the sender and the date loosely above the message.
        left_out |= {
            node.mem_id for node in body.iter(include_text=True) if node.tag not in _BLOCKS
        }
    return left_out


def _sizes(body: LexborNode, left_out: set[int]) -> Counter[int]:
    """Count the letters within each element, but for links and what is left out, by `mem_id`."""
    sizes, visited, to_visit = Counter[int](), [], [(body, 0)]
    while to_visit:
        node, parent = to_visit.pop()
        if node.mem_id in left_out:
            continue
        if node.is_text_node:
            sizes[parent] += count_letters(node.text_content or "")
        elif not (node.tag in _NO_TEXT or _is_link(node)):
            visited.append((node.mem_id, parent))
            to_visit += [(child, node.mem_id) for child in node.iter(include_text=True)]
    for element, parent in reversed(visited):  # children come before their parents
        sizes[parent] += sizes[element]
    return sizes


def _is_link(node: LexborNode) -> bool:
    return node.tag == "a" and "href" in node.attrs


def _holds_most(size: int, whole: int, main_size: int) -> bool:
    """Tell whether an element has most of the page's text, and far more than the main one."""
    return 2 * size > whole and size > 4 * main_size


def _beside(main: LexborNode) -> set[int]:
    """Find the elements around the main one. Those that are marked as it is are main text too."""
    found = set()
    for node in _with_ancestors(main):
        for other in node.parent.iter(include_text=True) if node.parent else ():
            if not (other.is_element_node and other.css_first(_MAIN)):  # itself included
                found.add(other.mem_id)
    return found


def _with_ancestors(node: LexborNode | None) -> Iterator[LexborNode]:
    while node is not None and node.tag != "html":
        yield node
        node = node.parent


def _is_named_as_frame(node: LexborNode) -> bool:
    """Tell whether a block's id or class names a part of the frame, as "site-footer" does."""
    names = f"{node.attrs.get('id') or ''} {node.attrs.get('class') or ''}"
    if not _NAMED_AS_FRAME.search(names):
        return False
    is_section = node.tag == "section" or "section" in names.split()
    return not (is_section and node.css_first("h1, h2, h3"))  # such a name is from its heading


def _blocks(root: LexborNode, left_out: set[int]) -> Iterator[_Block]:
    """Walk an element without recursion, since unclosed tags nest without end.

    Text that is left out comes in blocks of its own, and does not break the block around it.
    """
    block = _Block(_Place())
    to_visit: list[tuple[LexborNode | None, _Place]] = [(root, _Place())]
    while to_visit:
        node, place = to_visit.pop()
        if node is None:  # the start or the end of a block
            yield block
            block = _Block(place)
        elif node.is_text_node and (place.is_left_out or node.mem_id in left_out):
            text = node.text_content or ""
            yield _Block(place._replace(is_left_out=True), [text], _linked(text, place))
        elif node.is_text_node:
            text = node.text_content or ""
            block.pieces.append(text if place.is_preformatted else text.replace("\n", " "))
            block.linked_letters += _linked(text, place)
        elif node.tag == "br":
            block.pieces.append("\n")
        elif node.is_element_node and node.tag not in _NO_TEXT:
            inside = _entered(node, place, left_out)
            steps: list[tuple[LexborNode | None, _Place]]
            steps = [(child, inside) for child in node.iter(include_text=True)]
            if node.tag in _BLOCKS:
                steps = [(None, inside), *steps, (None, place)]
            to_visit += reversed(steps)
    yield block


def _linked(text: str, place: _Place) -> int:
    return count_letters(text) if place.in_link else 0


def _entered(node: LexborNode, place: _Place, left_out: set[int]) -> _Place:
    tag = node.tag
    return _Place(
        is_left_out=place.is_left_out or node.mem_id in left_out,
        in_link=place.in_link or _is_link(node),
        in_list=place.in_list or tag == "li",
        in_table=tag in ("td", "th") or (place.in_table and tag not in _PREFORMATTED),
        is_preformatted=place.is_preformatted or tag in _PREFORMATTED,
    )


def _is_menu(block: _Block, text: str) -> bool:
    """Tell whether a block is mostly links, or is a short list item with a link in it."""
    if not block.linked_letters:
        return False
    letters = count_letters(text)
    if block.place.in_list and letters < _LONGEST_SHORT_ENTRY:
        return True
    return 2 * block.linked_letters > letters and letters < _LONGEST_MENU_ENTRY


def _prose(block: _Block, text: str) -> list[str]:
    """Split a block into paragraphs, without code, a table's data or what a mail quotes."""
    if block.place.is_left_out:
        return []
    if block.place.is_preformatted:
        text = _QUOTED_LINE.sub("", text)
        return [paragraph for paragraph in _EMPTY_LINE.split(text) if not _is_code(paragraph)]
    if block.place.in_table and is_table_data(text):
        return []
    return _EMPTY_LINE.split(text)


def _is_code(text: str) -> bool:
    text = _IN_A_TRANSCRIPT.sub(r"\g<words>", text)
    return len(_SIGNS_OF_CODE.findall(text)) > _MOST_CODE_SIGNS * count_letters(text)
