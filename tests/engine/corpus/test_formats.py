"""Reading documents in the formats that people have. All texts are invented."""

import random
import textwrap

import pytest

import engine
from engine.corpus.documents.folder import Folder, holds_documents
from engine.corpus.documents.name_dates import dates_in_names
from engine.corpus.labelled import read_corpus
from engine.corpus.passages import all_passages, prose, whole_prose

from ... import saved_as
from ...saved_as import read_document

PARTS = saved_as.paragraphs(1850)
LINE = "An invented line of some length."


@pytest.mark.parametrize("suffix", [*saved_as.SUFFIXES, ".markdown", ".mdx"])
def test_every_format_gives_the_authors_words_and_no_others(tmp_path, suffix):
    document = read_document(saved_as.save(tmp_path / f"letter{suffix}", PARTS))
    assert (whole_prose(document.text), document.date) == (" ".join(PARTS), "")


@pytest.mark.parametrize(
    "stamp",
    [["3/14/24, 9:05 AM A letter", "https://example.org/a.html 1/1"], ["Vol. 2 Page 1 of 1"]],
)
def test_a_single_printed_page_reads_as_its_paragraphs_do(tmp_path, stamp):
    parts = ["To the keeper:", *PARTS[:2], "II.", PARTS[2]]
    lines = [line for part in parts for line in textwrap.wrap(part, 100)]
    (path := tmp_path / "a.pdf").write_bytes(saved_as.pdf([[*lines, *stamp]]))
    assert whole_prose(read_document(path).text) == whole_prose("\n\n".join(parts))
    assert whole_prose("\n\n".join(parts)).startswith(PARTS[0])


def test_paragraphs_on_one_line_each_need_no_empty_line_between_them():
    assert whole_prose("\r\n".join(["Boston, 3 May", "Dear Anna,", *PARTS])) == " ".join(PARTS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", LINE.replace(" of ", "\x0cof ")),
        ("a.html", f"<html><body><h1>A letter</h1><pre>{LINE}</pre></body></html>"),
        ("a.html", f"<table><tr><td>{LINE}</td></tr></table>"),
        ("a.html", f"Dear Anna,<br>\n<br>{LINE}"),
    ],
)
def test_the_words_are_found_in_untidy_markup(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert whole_prose(read_document(tmp_path / name).text) == LINE


@pytest.mark.parametrize(
    ("profile", "date"),
    [
        ("", "1950"),
        ('<creation><date when="1850"/></creation>', "1850"),
        ('<creation><date notBefore="1850" notAfter="1890"/></creation>', ""),
        ('<creation><date notBefore="1850" notAfter="1854-05"/></creation>', "1850-1854"),
        ('<correspAction type="sent"><persName>Anna</persName></correspAction>', ""),
    ],
)
def test_an_undated_letter_does_not_get_the_date_of_its_edition(tmp_path, profile, date):
    header = f'<sourceDesc><date when="1950"/></sourceDesc>{profile}'
    (path := tmp_path / "a.xml").write_text(f"<TEI><teiHeader>{header}</teiHeader>{LINE}</TEI>")
    assert read_document(path).date == date


def test_older_tei_may_use_the_entities_of_its_dtd(tmp_path):
    (path := tmp_path / "a.xml").write_text(
        '<!DOCTYPE TEI.2 SYSTEM "tei2.dtd"><TEI.2><p>An invented caf&eacute; &amp; inn.</p></TEI.2>'
    )
    assert read_document(path).text == "An invented café & inn."


@pytest.mark.parametrize(
    "front",
    [
        "---\nDate: 1850-03-01\n---",
        "---\ndate: '1850-03-01'\ntags: [a, b]\n...",
        '+++\ntitle = "A. B."\ndate = 1850-03-01\n+++',
        '{\n"date": "1850-03-01"\n}',
        "title: A letter.\ndate: 1850-03-01\ntags:\n- a\n---",
        "Title: A letter.\nDate: 1850-03-01",
    ],
)
def test_front_matter_gives_its_date_and_none_of_its_words(tmp_path, front):
    (path := tmp_path / "post.md").write_text(f"{front}\n\n{LINE}\n")
    assert read_document(path)[:2] == (LINE, "1850-03-01")


def test_tei_is_dated_by_its_source_and_loads_nothing_from_outside(tmp_path):
    assert read_document(saved_as.save(tmp_path / "a.xml", PARTS, "-0044-03-15")).date == "44 BC"
    (secret := tmp_path / "secret.txt").write_text("An invented secret.")
    (path := tmp_path / "b.xml").write_text(
        f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{secret.as_uri()}">]><TEI><p>{LINE} &x;</p></TEI>'
    )
    with pytest.raises(engine.WhichNewerError, match="damaged"):
        read_document(path)


def test_the_limit_holds_for_what_a_file_unpacks_to(tmp_path):
    saved_as.docx(tmp_path / "big.docx", " " * 60_000_000)
    (tmp_path / "big.pdf").write_bytes(saved_as.pdf([["a" * 11_000_000]]))
    for name in ("big.docx", "big.pdf"):
        with pytest.raises(engine.WhichNewerError, match="unpacks to over"):
            read_document(tmp_path / name)


def test_a_blogs_checkout_is_read_as_it_is_and_the_rest_is_counted(tmp_path):
    others = "_config.yml README.md _site/a.html _layouts/b.html .git/c.md d.jpg e.doc f.docx"
    for name in others.split():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(LINE)
    (tmp_path / "scan.pdf").write_bytes(saved_as.pdf([["1"], ["2"]]))
    saved_as.save(tmp_path / "_posts" / "2001-03-01-post.markdown", PARTS)
    folder = Folder(tmp_path)
    assert [name for name, _ in folder.read()] == ["_posts/2001-03-01-post.markdown"]
    assert sum(int(note.split()[2]) for note in folder.notes) == 9
    assert "needs OCR first): scan.pdf." in folder.notes[-1]


def test_an_archives_documents_may_have_the_names_of_a_websites_files(tmp_path):
    for name in ("404.html", "licence.pdf"):
        saved_as.save(tmp_path / name, PARTS)
    assert Folder(tmp_path).names == ["404.html", "licence.pdf"]
    (tmp_path / "_config.yml").touch()
    assert Folder(tmp_path).names == ["licence.pdf"]


def test_an_archives_own_table_gives_the_dates_and_a_copy_counts_once(tmp_path):
    rows, notes = ["File,Date"], []
    for number in range(12):
        saved_as.save(tmp_path / f"MS {1500 + number}.txt", saved_as.paragraphs(1800 + number % 11))
        rows.append(f"MS {1500 + number},{1800 + number}")
    (tmp_path / "catalogue.csv").write_text("\n".join(rows))
    papers = read_corpus(tmp_path, warn=notes.append)
    assert sorted(set(papers["target"] // 1)) == list(range(1800, 1811))
    assert notes[0] == "Passed over 1 (a copy of another document): MS 1511.txt."
    assert "11 from catalogue.csv" in notes[1]


def test_a_catalogue_can_say_that_a_file_has_no_date_and_the_ends_are_named(tmp_path):
    for year in [*range(1800, 1810), 1830]:
        saved_as.save(tmp_path / f"{year}.txt", saved_as.paragraphs(year))
    (tmp_path / "catalogue.csv").write_text("file,date\n1830.txt,n.d.")
    notes = []
    assert read_corpus(tmp_path, warn=notes.append).attrs["undated"] == 1
    assert notes[1:] == [
        "No date was found for 1: 1830.txt.",
        "The earliest is 1800.txt (1800), and the latest 1809.txt (1809).",
    ]


def test_a_few_short_documents_make_a_corpus(tmp_path):
    for year in range(1800, 1810):
        saved_as.save(tmp_path / f"{year}.md", saved_as.paragraphs(year, 2))
    assert read_corpus(tmp_path)["split"].value_counts().min() >= 10


@pytest.mark.parametrize(
    ("names", "dates"),
    [
        (["pg1342.txt", "pg1998.txt", "IMG_1987.pdf", "No. 3, 1850.txt"], ["", "", "", "1850"]),
        (["book1342.txt", "book2701.txt", "diary1850.txt"], ["", "", "1850"]),
        (["Transcribed 2021/a.txt", "Scans 2019-03/1850.txt", "1850/a.txt"], ["", "1850", "1850"]),
        (
            ["1850/undated/a.txt", "after 1820.txt", "1850-03-01 after 1848.md"],
            ["", "", "1850-03-01"],
        ),
        (["letter_1799.txt", "letter_2.txt"], ["1799", ""]),
        (["1850-03-01 3044.txt", "1851-03-01 1999.txt"], ["1850-03-01", "1851-03-01"]),
    ],
)
def test_catalogue_numbers_are_no_years(names, dates):
    assert dates_in_names(names) == dates


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (
            f"A licence.\n\n*** START OF THE PROJECT GUTENBERG EBOOK A\nTALE ***\n{LINE}\n\n"
            "*** END OF THE PROJECT GUTENBERG EBOOK A TALE ***\n\nMore of the licence.",
            LINE,
        ),
        ("The govern¬\nment met.", "The government met."),
        (f"{LINE}\n\n虚构的GDP增长很快。", f"{LINE} 虚构的GDP增长很快。"),
        (f"{LINE}\n\nयह वाक्य है।", f"{LINE} यह वाक्य है।"),
    ],
)
def test_prose_is_the_work(text, read):
    assert prose(text) == read


@pytest.mark.parametrize("sentence", ["यह {} वाक्य है।", "یہ {} جملہ ہے۔", "Սա {} է։", "Это {} раз."])
def test_sentences_end_as_their_script_ends_them(sentence):
    sentences = [sentence.format(number) for number in range(2)] * 6
    passages = all_passages(" ".join(sentences), 2)
    assert len(passages) >= 4
    assert all(passage.endswith(sentence[-1]) for passage in passages)


@pytest.mark.parametrize("seed", range(5))
def test_passages_hold_the_whole_text_and_an_edit_changes_only_those_near_it(seed):
    text = " ".join(saved_as.paragraphs(1850, 60, seed))
    passages = all_passages(text, size := random.Random(seed).choice([2, 3]))
    assert " ".join(passages) == text
    assert len(set(passages) - set(all_passages(f"{LINE} {text}", size))) < len(passages) / 4


def test_a_text_without_stops_is_still_cut():
    assert max(map(len, all_passages("an invented charter " * 500, 2))) < 650


@pytest.mark.parametrize(
    ("content", "is_document"),
    [(f"Dear Anna,\n\n{LINE}", True), (f"text\n{LINE}", False), ("Notes\nid\tText\n1\tA", False)],
)
def test_a_txt_file_is_a_table_only_with_a_text_column(tmp_path, content, is_document):
    (tmp_path / "a.txt").write_text(content)
    assert holds_documents(tmp_path / "a.txt") is is_document
