"""One document's words, whatever its format. Each library is imported when it is needed."""

import re
import tomllib
import zipfile
from collections.abc import Callable
from email.parser import HeaderParser
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import WhichNewerError
from ...tables.content import MOST_IN_A_DOCUMENT, decoded
from . import markup, pdf

_MOST_UNPACKED = 5 * MOST_IN_A_DOCUMENT  # bytes of markup
_DATE_KEYS = ("date", "year", "published", "pubdate", "publishdate")
_HEADER_LINES = re.compile(r"(?=(?:.+\n)*?(?i:title|date): )(?:[\w-]+:.*\n){2,}\n")
_WITHOUT_FIRST_RULE = re.compile(r"title: .*\n(?:.+\n)*?---+\n")  # as Hexo allows
_TEMPLATE = re.compile(
    r"\{%-? *(highlight|comment|capture)\b.{0,20000}?\{%-? *end\1 *-?%\}"
    r"|\{\{[<%] *(highlight)\b.{0,20000}?\{\{[<%] */\2 *[>%]\}\}"
    r"|\{%.{0,999}?%\}|\{\{.{0,999}?\}\}|\{[:#][^{}\n]{0,200}\}"
    r"|^(?:import [^\n]* from ['\"]|export (?:const|default) |:::)[^\n]*",
    re.DOTALL | re.MULTILINE,
)


class Document(NamedTuple):
    text: str
    """Its paragraphs, with an empty line between them."""
    date: str = ""
    """As its front matter or its header gives it."""
    codec: str = ""


class Unreadable(WhichNewerError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"Cannot read {path}: {reason}.")
        self.reason = reason


def read_document(path: Path) -> Document:
    try:
        document = READERS[path.suffix.lower()](path)
    except markup.Refused as error:
        raise Unreadable(path, str(error)) from error
    except WhichNewerError as error:
        reason = str(error).removeprefix(f"Cannot read {path}: ").replace(str(path), "it")
        raise Unreadable(path, reason.rstrip(".")) from error
    except OSError as error:
        raise Unreadable(path, "cannot be opened") from error
    except ImportError:
        raise
    except Exception as error:  # each library has faults of its own for a damaged file
        raise Unreadable(path, "damaged, locked, or not what its name says") from error
    if len(document.text) > MOST_IN_A_DOCUMENT:
        raise Unreadable(path, markup.TOO_LARGE)
    if not any(map(str.isalpha, document.text)):
        raise Unreadable(path, "has no text")
    return document


def _plain(path: Path) -> Document:
    """The text behind the front matter."""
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
            raise markup.Refused("has a mistake in its front matter") from error
        text = rest if facts else text  # or else it began with a rule
    said = {str(key).lower(): str(v) for key, v in facts.items() if not isinstance(v, list | dict)}
    dates = (said[key] for key in _DATE_KEYS if re.search(r"\d", said.get(key, "")))
    return Document(text, next(dates, ""), codec)


def _markdown(path: Path) -> Document:
    from markdown_it import MarkdownIt

    document = _plain(path)
    source = re.sub(r"\A(?:%.*\n)+", "", _TEMPLATE.sub("", document.text))  # Pandoc's title block
    source = re.sub(r"(?m)^\[\^[\w-]+\]:.*|\[\^[\w-]+\]", "", source)  # footnotes
    html = MarkdownIt().enable("table").render(source)
    return document._replace(text=markup.from_html(html))


def _web_page(path: Path) -> Document:
    document = _plain(path)
    return document._replace(text=markup.from_web_page(_TEMPLATE.sub("", document.text)))


def _word(path: Path) -> Document:
    import mammoth

    with zipfile.ZipFile(path) as archive:
        parts = (part for part in archive.infolist() if "/media/" not in part.filename)
        if sum(part.file_size for part in parts) > _MOST_UNPACKED:
            raise markup.Refused(markup.TOO_LARGE)
    with path.open("rb") as file:
        titles = "p.Title => h1:fresh\np.Subtitle => h2:fresh"
        html = mammoth.convert_to_html(file, style_map=titles, convert_image=lambda image: []).value
    return Document(markup.from_html(html))


def _tei(path: Path) -> Document:
    if path.stat().st_size > _MOST_UNPACKED:
        raise markup.Refused(markup.TOO_LARGE)
    return Document(*markup.from_tei(path.read_bytes()))


READERS: dict[str, Callable[[Path], Document]] = {
    **dict.fromkeys((".txt", ".text"), _plain),
    **dict.fromkeys(".md .markdown .mdown .mkdn .mkd .mdwn .mkdown .mdtxt".split(), _markdown),
    **dict.fromkeys(".mdtext .mdx .rmd .rmarkdown .qmd".split(), _markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _web_page),
    **dict.fromkeys((".xml", ".tei"), _tei),
    ".docx": _word,
    ".pdf": lambda path: Document(pdf.read_pdf(path)),
}
"""By a file's suffix."""
