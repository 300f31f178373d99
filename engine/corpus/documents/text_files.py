"""Read text files, which may have front matter: plain, Markdown, reST and HTML."""

import re
import tomllib
from email.parser import HeaderParser
from pathlib import Path
from typing import Any

from ...tables.content import decoded
from .document import Document, Refused, count_letters, joined

_DATE_KEYS = ("date", "year", "published", "pubdate", "publishdate")
_HEADER_LINES = re.compile(r"(?=(?:.+\n)*?(?i:title|date): )(?:[\w-]+:.*\n){2,}\n")
_WITHOUT_FIRST_RULE = re.compile(r"title: .*\n(?:.+\n)*?---+\n")  # as Hexo allows
_TEMPLATE = re.compile(
    r"\{%-? *(highlight|comment|capture)\b.{0,20000}?\{%-? *end\1 *-?%\}"
    r"|\{\{[<%] *(highlight)\b.{0,20000}?\{\{[<%] */\2 *[>%]\}\}"
    r"|\{%.{0,999}?%\}|\{\{.{0,999}?\}\}|\{[:#][^{}\n]{0,200}\}"
    r"|^(?:import [^\n]* from ['\"]|export (?:const|default) )[^\n]*",
    re.DOTALL | re.MULTILINE,
)
_CODE_OR_PRIVATE = re.compile(
    r"(?P<code>(?P<fence>`{1,9}|~~~).{1,20000}?(?P=fence))"
    r"|%%.{0,20000}?%%|\{--.{0,20000}?--\}|\{>>.{0,20000}?<<\}|<!--.{0,20000}?-->"
    r"|(?<!\{)\{/\*.{0,20000}?\*/\}|\{::comment\}.{0,20000}?\{:/\w*\}",
    re.DOTALL,
)
"""The pattern finds the comments of HTML, Obsidian, MDX and kramdown, and CriticMarkup's edits.

It also finds code, in which their marks mean nothing.
"""
_FENCE_OR_SPAN = re.compile(
    r"^ *:::+(?P<opening>.*\w.*)?.*|\[(?P<words>[^\[\]\n]*)\]\{(?P<classes> *\.[^{}\n]*)\}",
    re.MULTILINE,
)
_HIDDEN_CLASS = re.compile(r"(?<![\w-])(?:notes|(?:content-)?hidden)(?![\w-])")
_READING = re.compile(r"｜(?=[^｜《\n]{1,30}《)|(?<=\w)《[\u3041-\u30ff／″＼]+》|［＃[^］\n]*］")
"""Aozora Bunko marks a reading (ruby) and a typist's remark in these ways."""
_REST_ROLE = re.compile(r":[\w:.+-]+:`[~!]?([^`<]*?)(?: ?<[^`]*>)?`")
_REST_DATE = re.compile(r"^(?::date:|\.\. date:|\.\. post::|Created:) +(.*\d.*)", re.I | re.M)
_REST_HEADER = re.compile(r"\A(?:[\w-]+:.*\n(?:[ \t]+\S.*\n)*){2,}\n")  # as a PEP has
_REST_HEAD = 3000  # characters, within which a date is the document's own


def from_plain_text(path: Path) -> Document:
    document = _behind_front_matter(path)
    return document._replace(text=_READING.sub("", document.text))


def from_markdown(path: Path) -> Document:
    from markdown_it import MarkdownIt

    document = _behind_front_matter(path)
    source = _CODE_OR_PRIVATE.sub(r"\g<code>", document.text)
    source = _TEMPLATE.sub("", _FENCE_OR_SPAN.sub(_as_html, source))
    source = re.sub(r"\A(?:%.*\n)+", "", source)  # Pandoc's title block
    source = re.sub(r"(?m)^\[\^[\w-]+\]:.*|\[\^[\w-]+\]", "", source)  # footnotes
    return _with_html(document, MarkdownIt().enable(["table", "strikethrough"]).render(source))


def _as_html(found: re.Match[str]) -> str:
    """Turn Pandoc's `::: class` or `[words]{.class}` into HTML that hides what Pandoc hides."""
    if found["classes"]:
        return "" if _HIDDEN_CLASS.search(found["classes"]) else found["words"]
    if found["opening"]:
        return "\n<div hidden>\n" if _HIDDEN_CLASS.search(found["opening"]) else "\n<div>\n"
    return "\n</div>\n"


def from_web_page(path: Path) -> Document:
    document = _behind_front_matter(path)
    return _with_html(document, _TEMPLATE.sub("", document.text))


def from_rest(path: Path) -> Document:
    """Read the paragraphs of reStructuredText. No other file is included."""
    from docutils import core, nodes

    source, codec = decoded(path)
    date = _REST_DATE.search(source[:_REST_HEAD])
    source = _REST_ROLE.sub(r"\1", _REST_HEADER.sub("", source))  # Sphinx has roles of its own
    settings = {"report_level": 5, "halt_level": 5, "line_length_limit": len(source)}
    settings |= {"file_insertion_enabled": False, "raw_enabled": False, "_disable_config": True}
    tree = core.publish_doctree(source, settings_overrides=settings)
    apart = (nodes.system_message, nodes.docinfo, nodes.field_list, nodes.footnote, nodes.citation)
    marks = (nodes.footnote_reference, nodes.citation_reference)
    for node in list(tree.findall(lambda node: isinstance(node, apart + marks))):
        node.parent.remove(node)
    for node in tree.findall(nodes.Element):
        if "hidden" in node["classes"]:
            node.clear()
    blocks = tree.findall(lambda node: isinstance(node, nodes.paragraph | nodes.line))
    text = joined(block.astext() for block in blocks)
    return Document(text, date[1].strip() if date else "", codec, count_letters(source))


def _with_html(document: Document, html: str) -> Document:
    from .web_pages import from_html

    return from_html(html)._replace(date=document.date, codec=document.codec)


def _behind_front_matter(path: Path) -> Document:
    """Read a text file, and take its date from its front matter."""
    import frontmatter
    import yaml

    class Yaml(frontmatter.YAMLHandler):
        FM_BOUNDARY = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)

        def load(self, fm: str, **options: object) -> Any:
            return yaml.load(fm, yaml.BaseLoader)  # values stay as they are written

    class Toml(frontmatter.YAMLHandler):
        FM_BOUNDARY = re.compile(r"^\+\+\+[ \t]*$", re.MULTILINE)

        def load(self, fm: str, **options: object) -> Any:
            return tomllib.loads(fm)

    text, codec = decoded(path)
    text, facts = text.lstrip(), dict[str, Any]()
    if _WITHOUT_FIRST_RULE.match(text[:5000]):
        text = f"---\n{text}"
    if header := _HEADER_LINES.match(text[:5000]):  # as in Pelican, MultiMarkdown and mail
        text, facts = text[header.end() :], dict(HeaderParser().parsestr(header[0]))
    elif kind := frontmatter.detect_format(text, [Yaml(), Toml(), frontmatter.JSONHandler()]):
        try:
            facts, rest = frontmatter.parse(text, handler=kind)
        except (yaml.YAMLError, ValueError) as error:
            raise Refused("has a mistake in its front matter") from error
        text = rest if facts else text  # or else it began with a rule
    said = {str(key).lower(): str(v) for key, v in facts.items() if not isinstance(v, list | dict)}
    dates = (said[key] for key in _DATE_KEYS if re.search(r"\d", said.get(key, "")))
    return Document(text, next(dates, ""), codec)
