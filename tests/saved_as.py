"""Invented documents, saved in each format with all that is not the author's words."""

import random
import textwrap
import zipfile
import zlib
from html import escape

from . import invented

TITLE, RUNNING_HEAD = "A letter home", "The Invented Papers, vol. 2"
_W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def paragraphs(year, count=8, seed=0):
    """Of three sentences each. They name things of the year's era, or of a neighbouring one."""
    draw, era = random.Random(f"{year} {seed}"), (year - 1800) // 20

    def sentence():
        near = min(4, max(0, era + draw.choice([-1, 0, 0, 0, 1])))
        thing, (a, b, c) = draw.choice(invented.ERAS[near]), draw.sample(invented.TIMELESS, 3)
        verb = draw.choice(["carried", "mended", "painted", "borrowed", "measured"])
        return f"The {a} keeper {verb} an invented {thing} between the {b} and the {c}."

    return [" ".join(sentence() for _ in range(3)) for _ in range(count)]


def save(path, parts, date=None):
    """In the format of the path's suffix. Markdown and TEI can hold a `date`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    body = "".join(f"<p>{escape(part)}</p>\n" for part in parts)
    if path.suffix == ".pdf":
        lines = [TITLE, *(line for part in parts for line in textwrap.wrap(part, 80))]
        pages = [lines[start : start + 10] for start in range(0, len(lines), 10)]
        path.write_bytes(pdf([[RUNNING_HEAD, *p, f"- {n} -"] for n, p in enumerate(pages, 1)]))
    elif path.suffix == ".docx":
        docx(path, "".join(f"<w:p><w:r><w:t>{p}</w:t></w:r></w:p>" for p in [TITLE, *parts]))
    elif path.suffix == ".html":
        path.write_text(
            f"<html><head><title>{TITLE}</title><script>var a = 1.</script></head><body><nav>"
            f"<a href='/'>Home. About us.</a></nav><article><h1>{TITLE}</h1>{body}</article>"
            "<footer><p>This site uses cookies. All rights are reserved.</p></footer></body></html>"
        )
    elif path.suffix == ".xml":
        sent = f'<correspAction type="sent"><date when="{date}"/></correspAction>' * bool(date)
        path.write_text(
            '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><publicationStmt><p>Put online.'
            f'</p><date when="2019"/></publicationStmt>{sent}</teiHeader><text><body><head>{TITLE}'
            f"</head><fw>{RUNNING_HEAD}</fw><!-- Checked. -->{body}<note>An editor's note.</note>"
            "</body></text></TEI>".replace("keeper", 'kee-\n <lb break="no"/>per', 1)
        )
    elif path.suffix == ".txt":
        path.write_text("\n\n".join([TITLE, *(textwrap.fill(part) for part in parts)]))
    else:
        front = f"---\ntitle: {TITLE}\n" + f"date: {date}\n" * bool(date) + "---\n"
        tags = "{% include share.html %}\n\n{% highlight c %}\nx = 1. Y = 2.\n{% endhighlight %}"
        path.write_text("\n\n".join([front, f"# {TITLE}?", *parts, tags]))
    return path


def docx(path, body):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        content = f'<w:document xmlns:w="{_W}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", content)


def pdf(pages):
    """Each page is a list of lines."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for lines in pages:
        drawn = "BT /F 10 Tf 14 TL 50 780 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        stream = zlib.compress(drawn.encode())
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream" % (len(stream), stream),
        ]
    body = b"".join(b"%d 0 obj%b endobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


SUFFIXES = (".txt", ".md", ".pdf", ".docx", ".html", ".xml")


def letters(folder):
    """Fifty dated letters of 1800 to 1898 in all formats, three undated ones, and a scan."""
    for number, year in enumerate(range(1800, 1900, 2)):
        suffix = SUFFIXES[number % 6]
        if suffix in (".md", ".xml"):
            name = "letter " + "".join(chr(97 + int(digit)) for digit in f"{number:02}")
            save(folder / f"{name}{suffix}", paragraphs(year), f"{year}-03-01")
        else:
            save(folder / f"{year} letter{suffix}", paragraphs(year))
    for name, year in (("to Anna.pdf", 1830), ("to Ben.docx", 1850), ("attic/torn.txt", 1870)):
        save(folder / name, paragraphs(year, seed=1))
    (folder / "scan.pdf").write_bytes(pdf([[], []]))
    return folder
