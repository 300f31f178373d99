"""Save a text in each format, with much that is not the author's words. Tests use this too."""

import textwrap
import zipfile
import zlib
from collections.abc import Sequence
from html import escape
from pathlib import Path

SUFFIXES = (".txt", ".md", ".pdf", ".docx", ".html", ".xml")
TITLE, RUNNING_HEAD = "A letter home", "The Invented Papers, vol. 2"
_W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def save(path: Path, parts: Sequence[str], date: str | None = None) -> Path:
    """Save a text in the format of the path's suffix. Markdown and TEI can hold a `date`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    body = "".join(f"<p>{escape(part)}</p>\n" for part in parts)
    if path.suffix == ".pdf":
        lines = [TITLE, *(line for part in parts for line in textwrap.wrap(part, 80))]
        pages = [lines[start : start + 10] for start in range(0, len(lines), 10)]
        path.write_bytes(pdf([[RUNNING_HEAD, *p, f"- {n} -"] for n, p in enumerate(pages, 1)]))
    elif path.suffix == ".docx":
        runs = (f"<w:r><w:t>{escape(part)}</w:t></w:r>" for part in [TITLE, *parts])
        docx(path, "".join(f"<w:p>{run}</w:p>" for run in runs))
    elif path.suffix == ".html":
        path.write_text(
            f"<html><head><title>{TITLE}</title><script>var a = 1.</script></head><body><nav>"
            f"<a href='/'>Home. About us.</a></nav><article><h1>{TITLE}</h1>{body}</article>"
            "<footer><p>This site uses cookies. All rights are reserved.</p></footer></body></html>"
        )
    elif path.suffix == ".xml":
        sent = f'<correspAction type="sent"><date when="{date}"/></correspAction>' if date else ""
        path.write_text(
            '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><publicationStmt><p>Put online.'
            f'</p><date when="2019"/></publicationStmt>{sent}</teiHeader><text><body><head>{TITLE}'
            f"</head><fw>{RUNNING_HEAD}</fw><!-- Checked. -->{body}<note>An editor's note.</note>"
            "</body></text></TEI>".replace("keeper", 'kee-\n <lb break="no"/>per', 1)
        )
    elif path.suffix == ".txt":
        path.write_text("\n\n".join([TITLE, *(textwrap.fill(part) for part in parts)]))
    else:
        date_line = f"date: {date}\n" if date else ""
        front = f"---\ntitle: {TITLE}\n{date_line}---\n"
        tags = "{% include share.html %}\n\n{% highlight c %}\nx = 1. Y = 2.\n{% endhighlight %}"
        path.write_text("\n\n".join([front, f"# {TITLE}?", *parts, tags]))
    return path


def docx(path: Path, body: str) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        content = f'<w:document xmlns:w="{_W}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", content)


def pdf(pages: Sequence[Sequence[str]]) -> bytes:
    """Make a PDF from pages, each of which is a list of lines."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for lines in pages:
        drawn = " ".join(f"<{line.encode('ascii', 'replace').hex()}> '" for line in lines)
        stream = zlib.compress(f"BT /F 10 Tf 14 TL 50 780 Td {drawn} ET".encode())
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream" % (len(stream), stream),
        ]
    body = b"".join(b"%d 0 obj%b endobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"
