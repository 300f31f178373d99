"""Documents whose text is easy to lose, to garble or to take for the author's. All are invented."""

import io
import os
import sys
import zipfile
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

import engine
from engine.corpus.documents.folder import Folder
from engine.corpus.labelled import read_corpus
from engine.corpus.passages import whole_prose

from ... import saved_as
from ...saved_as import read_document

CASES = Path(__file__).parents[2] / "cases" / "documents"
PARTS = saved_as.paragraphs(1850)
LINE = "An invented line of some length."
BODY = "".join(f"<p>{part}</p>" for part in PARTS)


def words_of(path):
    return whole_prose(read_document(path).text)


def written(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def run(text, looks=""):
    return f"<w:r><w:rPr>{looks}</w:rPr><w:t>{text}</w:t></w:r>"


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def word_file(folder, body):
    styles = (
        '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="White"><w:rPr><w:color w:val="FFFFFF"/></w:rPr></w:style>'
        '<w:style w:styleId="Heir"><w:basedOn w:val="Secret"/></w:style>'
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    )
    saved_as.docx(folder / "a.docx", body)
    with zipfile.ZipFile(folder / "a.docx", "a") as archive:
        archive.writestr("word/styles.xml", f'<w:styles xmlns:w="urn:w">{styles}</w:styles>')
    return folder / "a.docx"


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("ruby.docx", "昨日は停車場まで歩きました。"),
        ("simple-field.docx", "We met at the old mill on Thursday."),
        ("alt-chunk.docx", "Minutes of the meeting. The carrier came late"),
        ("card.xml", "Miss Ada Quill Harbour Lane Seatown If the ferry runs we shall come"),
    ],
)
def test_no_word_is_lost_or_glued_to_another(name, start):
    assert " ".join(read_document(CASES / name).text.split()).startswith(start)


@pytest.mark.parametrize(
    ("name", "same"), [("in-table.docx", "no-table.docx"), ("arabic.pdf", "arabic.txt")]
)
def test_the_layout_does_not_change_the_words(name, same):
    assert words_of(CASES / name) == words_of(CASES / same)


@pytest.mark.parametrize(
    "other",
    [
        run("secret ", "<w:vanish/>"),
        run("secret ", "<w:strike/>"),
        run("secret ", '<w:dstrike w:val="true"/>'),
        run("secret ", '<w:rStyle w:val="Heir"/>'),
        run("secret ", '<w:highlight w:val="black"/>'),
        run("secret ", '<w:color w:val="000000"/><w:shd w:val="clear" w:fill="000000"/>'),
        run("secret ", '<w:color w:val="FFFFFF"/>'),
        f'<w:shape style="visibility:hidden"><w:txbxContent><w:p>{run("secret")}</w:p>'
        "</w:txbxContent></w:shape>",
        f"<w:del>{run('secret ')}</w:del>",
        f"<w:moveFrom>{run('secret ')}</w:moveFrom>",
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Click here ')}</w:sdt>",
        field("begin") + field("begin") + field("separate") + run("secret") + 2 * field("end"),
    ],
)
def test_words_hidden_and_struck_out_text_is_not_the_authors(tmp_path, other):
    body = f"<w:p>{run(LINE[:12])}{other}{run(LINE[12:])}</w:p>"
    assert read_document(word_file(tmp_path, body)).text == LINE


@pytest.mark.parametrize(
    "body",
    [
        f"<w:sdt><w:sdtContent><w:p><w:ins>{run(LINE)}</w:ins></w:p></w:sdtContent></w:sdt>",
        '<w:p><w:pPr><w:shd w:fill="000080"/></w:pPr>'
        + run(LINE, '<w:color w:val="FFFFFF"/>')
        + "</w:p>",
        "<w:p>" + run(LINE, '<w:highlight w:val="yellow"/>') + "</w:p>",
        f"<w:p>{field('begin')}{field('separate')}{run(LINE)}{field('end')}</w:p>",
        f"<w:p><w:r><w:Choice><w:txbxContent><w:p>{run(LINE)}</w:p></w:txbxContent></w:Choice>"
        f"<w:Fallback><w:txbxContent><w:p>{run(LINE)}</w:p></w:txbxContent></w:Fallback></w:r></w:p>",
        '<w:p><w:pPr><w:pStyle w:val="Heir"/></w:pPr>'
        + run("A secret. ")
        + run(LINE, '<w:vanish w:val="0"/>')
        + "</w:p>",
        f'<w:p><w:pPr><w:pStyle w:val="berschrift1"/></w:pPr>{run("Why?")}</w:p>'
        f"<w:p>{run(LINE)}</w:p>",
        f'<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run("A")}</w:p>'
        f"<w:p>{run(LINE[1:])}</w:p>",
    ],
)
def test_words_text_is_read_once_wherever_it_stands(tmp_path, body):
    assert read_document(word_file(tmp_path, body)).text == LINE


def test_a_post_is_read_without_its_menus():
    text = words_of(CASES / "post.html")
    assert text.startswith("The clerk laughed at the wireless")
    assert text.endswith("the wireless late in the evening.")


@pytest.mark.parametrize(
    "page",
    [
        "".join(f"<font size=2>{part}<br><br>" for part in PARTS),
        f"<table><tr><td><a href=a>Home page.</a><td>Page 1<td>{BODY}</table>",
        f"<h1>A title<div class=has-sidebar><form>{BODY}</form></div>",
        "<title/><pre>> A quoted line of another post.\n\n" + "\n\n".join(PARTS) + "</pre>",
        f"{BODY}<pre>x = f(y); print(x). Then z = 2.</pre><div id=site-footer>{LINE}</div>",
        f"<div>{LINE}</div><main>{BODY}</main><ol id=comments>{BODY * 3}</ol>",
        "".join(f"<article><p>{part}</p></article>" for part in PARTS),
        f"{BODY}<p hidden>{LINE}<p style='display: none'>{LINE}<p><del>{LINE}</del>",
        f"<style>.c1{{text-decoration:line-through}} p{{top:0}}</style>{BODY}<p class=c1>{LINE}",
        f"<style>p{{display:none}} .on p{{display:block}}</style><p>{LINE}<div class=on>{BODY}",
        f"<style>@media screen{{.a{{display:none}}}}</style>{BODY}<p class=a>{LINE}",
        f"<style media=print>p{{display:none}}</style>{BODY}<p class=hidden>{LINE}",
        f"{BODY}<div style='mso-element:comment-list'><p>{LINE}</div>",
        f"{BODY}<div><p><a href=#cmnt_ref1>[a]</a>{LINE}</p><p>{LINE}</p></div>",
        f"<a href=#top>Top{BODY}",
        "".join(f"<p>{part}" for part in PARTS[:-1]) + f"<h3>May<p>{PARTS[-1]}",
        BODY.replace(f"<p>{PARTS[0]}</p>", f"<figure><blockquote>{PARTS[0]}</blockquote></figure>"),
        f"<style>@media print{{p{{display:none}}}}</style>{BODY}",
        BODY.replace("keeper", "<ruby>keeper<rp>(</rp><rt>kipa</rt><rp>)</rp></ruby>"),
    ],
)
def test_a_pages_main_text_is_read_wherever_it_stands_and_nothing_else(tmp_path, page):
    assert words_of(written(tmp_path, "a.html", page)) == " ".join(PARTS)


def test_a_transcript_in_pre_is_no_code(tmp_path):
    line = "I paid 4/6 [sic] for [the] invented hat, and $2 for [?] gloves."
    assert line in read_document(written(tmp_path, "a.html", f"{BODY}<pre>{line}</pre>")).text


def test_tags_that_are_never_closed_cut_nothing_off(tmp_path):
    page = "<html><body>" + "".join(f"<font size={n}>{LINE}<br><br>" for n in range(2000))
    assert read_document(written(tmp_path, "a.html", page)).text.count(LINE) == 2000


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<w>We</w><w>came</w><pc>.</pc>", "We came."),
        ("We came<note>A note.</note>home<note>Too.</note>.", "We came home."),
        ("<forename>Ada</forename><surname>Quill</surname>s hat", "Ada Quills hat"),
        (
            "<hi>W</hi><unclear>e</unclear> c<choice>\n<sic>o</sic> <corr>a</corr></choice>me",
            "We come",
        ),
        ("We <seg rend='strike'>ran </seg>came.</p><div type='notes'>A note.</div><p>", "We came."),
        ("We came.<delSpan spanTo='#e'/> No.</p><p><hi>No</hi>.<anchor xml:id='e'/>", "We came."),
        ("<ruby><rb>停車場</rb><rt>ていしゃば</rt></ruby>まで", "停車場まで"),
        ("The govern-<lb/>\n  ment <hi rend='strikethrough'>fell </hi>met.", "The government met."),
    ],
)
def test_teis_tags_part_words_only_where_words_end(tmp_path, content, text):
    assert words_of(written(tmp_path, "a.xml", f"<TEI><text><p>{content}</p></text></TEI>")) == text


def test_other_text_formats_lose_their_marks(tmp_path):
    rest = f"A title\n=======\n\n:date: 1850-03-01\n\n{LINE.replace('line', ':ref:`line <a>`')}\n"
    secret = written(tmp_path, "secret", "A secret.")
    rest += f"\n.. include:: {secret}\n\n.. A comment.\n\n::\n\n  x = 1.\n"
    assert read_document(written(tmp_path, "a.rst", rest))[:2] == (LINE, "1850-03-01")
    assert (
        words_of(written(tmp_path, "a.md", f"%%A secret.%%\n~~Too.~~ {LINE} {{>>So.<<}}")) == LINE
    )
    code = "```r\nx %% 2\n```\n"
    assert words_of(written(tmp_path, "a.rmd", f"{code}{LINE}\n{code}")) == LINE
    assert (
        words_of(written(tmp_path, "a.txt", "昨日は｜停車場《ていしゃば》へ。"))
        == "昨日は停車場へ。"
    )


def bibl(kind, year, more=""):
    return f'<bibl type="{kind}">{more}<date>{year}</date></bibl>'


@pytest.mark.parametrize(
    ("sources", "rest", "date"),
    [
        (bibl("digitalSource", 2001) + bibl("firstEdition", 1843), "", "1843"),
        (bibl("printSource", 1920) + bibl("firstEdition", 1843), "", "1843"),
        (bibl("digitalSource", 2001), "", ""),
        (bibl("printSource", 1870), "", ""),
        (bibl("printSource", 1850), '<timeSlot key="T1"/>', "1850"),
        (bibl("", 1999, "<publisher>Project Gutenberg</publisher>" + bibl("", 1849)), "", "1849"),
        (bibl("", 2003, "<title>The Project Gutenberg eBook of A Tale</title>"), "", ""),
        (bibl("", 1850, "<author>Quill, <date>1801</date></author>"), "", "1850"),
        (bibl("", 1850, "<edition>3rd ed.</edition>"), "", ""),
        (bibl("", 1925), "", ""),  # after the author's death
        (
            '<msDesc><history><acquisition><date when="1880"/></acquisition></history></msDesc>',
            "",
            "",
        ),
        (bibl("firstEdition", 1843), '<creation>Encoded in <date when="2004"/></creation>', "1843"),
        (bibl("firstEdition", 1843), '<creation><date when="1838-05"/></creation>', "1838-05"),
        (
            '<bibl type="digitalSource"><bibl type="originalSource">'
            '<date type="print" when="1772"/><date type="written"/></bibl></bibl>',
            "",
            "1772",
        ),
    ],
)
def test_tei_is_dated_by_the_writing_or_the_first_printing(tmp_path, sources, rest, date):
    header = f"<titleStmt><author>Quill (1801-1890)</author></titleStmt><sourceDesc>{sources}"
    tei = f"<TEI><teiHeader>{header}</sourceDesc>{rest}</teiHeader><text>{LINE}</text></TEI>"
    assert read_document(written(tmp_path, "a.xml", tei)).date == date


def event(kind, first, last):
    return f'<standOff><event type="{kind}" notBefore="{first}" notAfter="{last}"/></standOff>'


@pytest.mark.parametrize(
    ("source", "events", "opener", "date"),
    [
        (bibl("", 1912), event("premiere", "-0442", "-0440"), "", "441 BC"),
        ("", event("written", "0050", "0054"), "", "0050-0054"),
        (bibl("", 1895), event("premiere", "-0207", "-0186"), "", ""),
        (bibl("firstEdition", 1880), event("written", "1500", "1530"), "", ""),
        (bibl("firstEdition", 1532), event("written", "1500", "1530"), "", "1532"),
        (bibl("", 2003, bibl("copyText", 1851)), "", "", ""),
        (bibl("", 1923), "", '<opener><date when="1801-05-04"/></opener>', ""),
        (bibl("", 1802), "", '<opener><date when="1801-05-04"/></opener>', "1802"),
    ],
)
def test_an_old_work_is_not_dated_by_a_modern_edition(tmp_path, source, events, opener, date):
    header = f"<teiHeader><sourceDesc>{source}</sourceDesc></teiHeader>{events}"
    tei = f"<TEI>{header}<text><body>{opener}<p>{LINE}</p></body></text></TEI>"
    assert read_document(written(tmp_path, "a.xml", tei)).date == date


@pytest.mark.parametrize(
    ("source", "front", "date"),
    [
        ("<bibl><author>Doe, d. 1870</author><date>1893</date></bibl>", "", ""),
        ('<bibl><author><death when="1870"/></author><date>1893</date></bibl>', "", ""),
        ('<bibl><author><death when="1870"/></author><date>1863</date></bibl>', "", "1863"),
        ("<bibl><title>Collected Works</title><date>1893</date></bibl>", "", ""),
        ('<bibl><ref target="https://gutenberg.org/1"/><date>2003</date></bibl>', "", ""),
        ('<bibl type="microfilm"><date>1965</date></bibl>', "", ""),
        ("<msDesc><physDesc><p>Rebound in <date>1920</date></p></physDesc></msDesc>", "", ""),
        ("<bibl><date>1999</date><note>First published in 1850.</note></bibl>", "", "1850"),
        ("<p>This e-text was first published in 2001.</p>", "", ""),
        ("<bibl><date>1993</date></bibl>", "<titlePage><docDate>1850</docDate></titlePage>", ""),
    ],
)
def test_any_sign_of_a_later_copy_counts(tmp_path, source, front, date):
    header = f"<teiHeader><sourceDesc>{source}</sourceDesc></teiHeader>"
    tei = f"<TEI>{header}<text><front>{front}</front><body><p>{LINE}</p></body></text></TEI>"
    assert read_document(written(tmp_path, "a.xml", tei)).date == date


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.qmd", "::: {.callout}\n{}\n:::\n\n::: notes\n::: a\nsecret\n:::\nsecret\n:::"),
        ("a.md", "[{}]{.smallcaps} [secret]{.hidden} <!-- secret\n\nsecret -->"),
        ("a.mdx", "{}\n\n{/* secret */}\n\n{::comment}\nsecret\n{:/comment}"),
        ("a.rst", "{}\n\n.. container:: hidden\n\n   secret"),
        ("a.xml", '<TEI><p>{}<seg style="display: none">secret</seg></p></TEI>'),
        ("a.html", "<style>i { display: none !important }</style>{}<i style=display:block>secret"),
    ],
)
def test_what_any_format_hides_is_not_read(tmp_path, name, source):
    assert read_document(written(tmp_path, name, source.replace("{}", LINE))).text == LINE


def test_a_transcript_with_a_row_for_each_line_is_read_whole(tmp_path):
    rows = "<tr><td>1<td>An invented line of<tr><td>2<td>some length."
    assert read_document(written(tmp_path, "a.html", f"<table>{rows}")).text.split() == LINE.split()


def test_each_play_of_a_tei_corpus_has_its_own_date(tmp_path):
    plays = "".join(
        f'<TEI xml:id="p{year}"><standOff><listEvent><event type="print" when="{year + 1}"/>'
        f'<event type="written" when="{year}"/></listEvent></standOff>'
        f"<text><p>{' '.join(saved_as.paragraphs(year))}</p></text></TEI>"
        for year in range(1800, 1812)
    )
    last = f'<TEI xml:id="last"><text>{LINE}</text></TEI>'
    corpus, notes = written(tmp_path, "plays 2020.xml", f"<teiCorpus>{plays}{last}</teiCorpus>"), []
    rows = read_corpus(corpus, warn=notes.append).drop_duplicates("document")
    assert dict(zip(rows["document"], rows["target"] // 1, strict=True)) == {
        f"plays 2020.xml#p{year}": year for year in range(1800, 1812)
    }
    assert "No date was found for 1: plays 2020.xml#last." in notes


def with_scans(folder, typeset_pages, scans):
    """A PDF with pages of text, and then pages that are pictures."""
    pages = [[f"{LINE} This is the page {'abcdef'[n]}."] * 8 for n in range(typeset_pages)]
    document, picture = pypdfium2.PdfDocument(saved_as.pdf(pages)), io.BytesIO()
    Image.new("L", (60, 80)).save(picture, "PDF")
    for _ in range(scans):
        document.import_pages(pypdfium2.PdfDocument(picture.getvalue()))
    document.save(folder / "a.pdf")
    return folder / "a.pdf"


def test_a_scan_behind_a_cover_page_is_not_read_as_the_cover(tmp_path):
    with pytest.raises(engine.WhichNewerError, match="needs OCR"):
        read_document(with_scans(tmp_path, 1, 1))
    assert "some pages are scans" in read_document(with_scans(tmp_path, 5, 1)).unread


def one_page(drawing, more=""):
    """A PDF whose reader must rebuild its table of objects. In Courier each letter is 6 wide."""
    text = f"BT /F 10 Tf 60 700 Td (An invented secret line of some length.) Tj ET {drawing}"
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n"
        f"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R{more}"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>>endobj\n"
        f"4 0 obj<</Length {len(text)}>>stream\n{text}\nendstream endobj\n"
        "trailer<</Root 1 0 R>>"
    )


@pytest.mark.parametrize(
    ("drawing", "more"),
    [
        ("131 697 38 12 re f", ""),
        ("131 697 38 12 re f", "/Rotate 90"),
        ("1 g 131 697 38 12 re f", ""),
        ("131 697 38 12 re f 1 g BT /F 10 Tf 60 600 Td (A white secret, on white.) Tj ET", ""),
        ("", "/Annots[<</Subtype/Square/Rect[130 696 170 710]/IC[0 0 0]/C[0 0 0]>>]"),
    ],
)
def test_what_is_blacked_out_in_a_pdf_is_not_read(tmp_path, drawing, more):
    assert words_of(written(tmp_path, "a.pdf", one_page(drawing, more))) == LINE


def test_a_frame_or_a_black_page_hides_nothing(tmp_path):
    assert "secret line" in words_of(written(tmp_path, "a.pdf", one_page("131 697 38 12 re S")))
    white = f"0 0 595 842 re f 1 g BT /F 10 Tf 60 600 Td ({LINE}) Tj ET"
    assert words_of(written(tmp_path, "a.pdf", one_page(white))) == LINE


COVER = [
    "Invented Letters, volume 2",
    "Digitised by the Library of Nowhere in 2019.",
    "This work is in the public domain. For the terms of use, see",
    "https://example.org/terms",
]


def test_a_librarys_typed_cover_is_not_read_with_the_work(tmp_path):
    work = [f"The keeper of the library wrote on {day} that all was well." for day in "ABC"]
    article = [*COVER[1:], *[LINE] * 20]
    for pages in ([COVER, work], [work, COVER]):
        document = read_document(written(tmp_path, "a.pdf", saved_as.pdf(pages)))
        assert document.text.split() == " ".join(work).split()
        assert "library's cover" in document.unread
    assert LINE in read_document(written(tmp_path, "a.pdf", saved_as.pdf([article, work]))).text


@pytest.mark.parametrize(
    "page",
    [
        '<p>{} <span style="color: #FFF">secret</span>',
        "<p>{} <font color=fefefe>secret</font>",
        '<p>{} <span style="background: black; mso-highlight: black">secret</span>',
        '<body bgcolor="navy" text="white"><p>{}<p style="color: rgb(0 0 128)">secret',
        "<style>#a { color: white } p { color: black }</style><p>{}<p id=a>secret",
        '<div style="color: white">secret <p style="color: #222">{}</div>',
        '<p>{}<p style="color: rgba(0, 0, 0, 0)">secret<p style="opacity: 0.0">secret',
        '<div style="font-size: 0"><p style="font-size: 1rem">{}<p style="font-size: 2em">secret',
        '<p>{}<p style="font: 1px/1px serif">secret',
        '<p>{}<p style="position: absolute; left: -9999px">secret',
        '<p>{}<p style="height: 0; overflow: hidden">secret',
        '<link rel=stylesheet href=a.css><p>{}<p style="color: #fff; background: #fff">secret',
        # In these, a reader does see the line.
        '<link rel=stylesheet href=dark.css><p style="color: white">{}',
        '<div style="background: white url(night.jpg)"><p style="color: white">{}',
        '<table><td bgcolor="#003"><font color=white>{}</table>',
        "<style>body { background: var(--dark); color: white }</style><p>{}",
        "<style>.a { opacity: 0; transition: opacity 1s }</style><p class=a>{}",
        "<style>@media print { p { color: white } } p { font: 400 14px serif }</style><p>{}",
        "<style>p { display: none } @media (min-width: 9em) { p { display: block } }</style><p>{}",
    ],
)
def test_of_a_web_page_only_what_a_reader_sees_is_read(tmp_path, page):
    assert read_document(written(tmp_path, "a.html", page.replace("{}", LINE))).text == LINE


@pytest.mark.parametrize(
    "looks", ['<w:rStyle w:val="White"/>', '<w:color w:val="FEFEFE"/>', '<w:sz w:val="2"/>']
)
def test_what_no_reader_of_a_word_file_sees_is_not_read(tmp_path, looks):
    assert words_of(word_file(tmp_path, f"<w:p>{run(LINE)}{run('secret', looks)}</w:p>")) == LINE


def test_a_file_of_which_little_is_kept_is_named(tmp_path):
    written(tmp_path, "notes.xml", f"<TEI><p>{LINE}</p><note>{BODY}</note></TEI>")
    word_file(tmp_path, f"<w:p>{run(LINE)}{run(PARTS[0], '<w:strike/>')}</w:p>")
    saved_as.save(tmp_path / "whole.html", PARTS)
    folder = Folder(tmp_path)
    assert len(list(folder.read())) == 3
    [note] = folder.notes
    assert note.startswith("Read only a part of 2") and note.endswith("a.docx, notes.xml.")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.pdf", b"", "empty"),
        ("a.pdf", b"<!DOCTYPE html><html>Not found", "named .pdf, but it is a web page"),
        ("a.pdf", saved_as.pdf([[LINE]])[:40], "damaged or cut short"),
        ("a.docx", (CASES / "ruby.docx").read_bytes()[:400], "damaged or cut short"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "locked"),
        ("a.docx", b"\xd0\xcf\x11\xe0 and so on", "it is an old Word file"),
        ("a.txt", rb"{\rtf1 A line.}", "named .txt, but it is an RTF file"),
        ("a.xml", b"<TEI>\n<p></TEI>", "mistake in line 2"),
        ("a.html", b"<frameset><frame src=b.html></frameset>", "only frames"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_says_what_is_wrong_with_a_file(tmp_path, name, content, reason):
    with pytest.raises(engine.WhichNewerError, match=reason):
        read_document(written(tmp_path, name, content))


def test_a_locked_pdf_is_called_locked(tmp_path):
    keys = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>>/ID[(a)(a)]" % ((b"x" * 32,) * 2)
    locked = saved_as.pdf([[LINE]]).replace(b"trailer<<", b"trailer<<" + keys)
    with pytest.raises(engine.WhichNewerError, match="locked with a password"):
        read_document(written(tmp_path, "a.pdf", locked))


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"dates.csv": "file,date\n1900.txt,May 4, 1850"}, "row 2 has more cells"),
        (
            {
                "dates - old.csv": "file,date\n1900.txt,1850",
                "dates.csv": "file,date\n1900.txt,1851",
            },
            "dates - old.csv and dates.csv .* give different dates",
        ),
    ],
)
def test_a_catalogue_in_doubt_does_not_give_way_to_the_names(tmp_path, tables, message):
    for year in range(1900, 1912):
        saved_as.save(tmp_path / f"{year}.txt", saved_as.paragraphs(year))
    for name, content in tables.items():
        written(tmp_path, name, content)
    with pytest.raises(engine.WhichNewerError, match=message):
        read_corpus(tmp_path, warn=print)


def test_a_folder_in_another_format_is_not_blamed_on_its_dates(tmp_path):
    written(tmp_path, "1850 letter.adoc", LINE)
    with pytest.raises(engine.WhichNewerError, match=r"not in a format that is read.*letter.adoc"):
        read_corpus(tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_name_that_is_not_utf8_stops_nothing(whichnewer, tmp_path):
    saved_as.save(tmp_path / "in" / os.fsdecode(b"1850 M\xe4rz.pdf"), PARTS)
    assert whichnewer("date", "in", "--run", "speeches", "-o", "out.csv")[0] == 0
    assert "1850 März.pdf" in Path("out.csv").read_text("utf-8")
