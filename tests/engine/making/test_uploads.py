"""From uploaded files to a list of documents. All texts are invented."""

import io
import stat
import struct
import zipfile
from dataclasses import replace

import pytest

from engine.corpus.documents.dated import LABEL, ORIGIN
from engine.errors import WhichNewerError
from engine.making.collection import collect, is_dated
from engine.making.limits import HOSTED
from engine.making.unpacking import Upload, unpack
from engine.storage import silent

from ... import saved_as


def text(year):
    return "\n\n".join(saved_as.paragraphs(year)).encode()


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, bytes_ in members:
            archive.writestr(name, bytes_)
    return content.getvalue()


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "uploads" / "here").mkdir(parents=True)
    return path


def read(folder, *uploads, limits=HOSTED):
    unpack([Upload(*upload) for upload in uploads], folder, limits)
    return collect(folder, limits, silent)


def test_nothing_in_an_archive_leaves_the_folder(folder, tmp_path):
    link = zipfile.ZipInfo("Unit/link.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    outside = ["../up.txt", "Unit/../../up.txt", "..\\up.txt", f"{tmp_path}/up.txt", "C:/up.txt"]
    members = [(name, b"Invented.") for name in (*outside, link, "Unit/a/1850.txt", "Unit/b.txt")]
    title, refused = unpack([Upload("sources.zip", zipped(members))], folder, HOSTED)
    files = sorted(path for path in tmp_path.rglob("*") if path.is_file())
    assert (title, files) == ("Unit", [folder / "a" / "1850.txt", folder / "b.txt"])
    assert set(refused.values()) == {"its path leads out of the folder", "a link, and not a file"}


def test_an_archives_sizes_are_not_trusted(folder):
    bomb = zipped([("a.txt", b" " * 3_000_000)])
    with pytest.raises(WhichNewerError, match="come to 3 MB"):
        unpack([Upload("a.zip", bomb)], folder, replace(HOSTED, megabytes=1))
    lying = bomb.replace(struct.pack("<I", 3_000_000), struct.pack("<I", 30))
    assert "damaged" in unpack([Upload("a.zip", lying)], folder, HOSTED).refused["a.txt"]
    assert not any(folder.iterdir())


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ({"documents": 2}, "3 documents"),
        ({"characters": 999}, "too much"),
        ({"seconds": -1}, "over"),
    ],
)
def test_what_is_past_a_limit_is_refused(folder, limit, message):
    uploads = [(f"{year}.txt", text(year)) for year in (1800, 1810, 1820)]
    with pytest.raises(WhichNewerError, match=message):
        read(folder, *uploads, limits=replace(HOSTED, **limit))


def test_each_document_comes_with_its_date_and_where_that_is_from(folder):
    found = read(
        folder,
        ("Unit/1800 a.txt", text(1800)),
        ("Unit/b.md", b"---\ndate: 1810-05-01\n---\n" + text(1810)),
        ("Unit/c.txt", text(1820)),
        ("Unit/d.txt", text(1830)),
        ("Unit/0 copy.txt", text(1800)),
        ("Unit/dates.csv", b"file,date\nc.txt,1820"),
        ("Unit/photo.jpg", b"?"),
    )
    assert found.documents[[LABEL, ORIGIN]].T.to_dict("list") == {
        "1800 a.txt": ["1800", "its name"],
        "b.md": ["1810-05-01", "its header"],
        "c.txt": ["1820", "dates.csv"],
        "d.txt": ["", ""],
    }
    assert sorted(found.passed_over) == ["0 copy.txt", "photo.jpg"]
    assert text(1830).decode().startswith(found.first_words["d.txt"])
    dates = found.dates({"d.txt": "May 1830", "c.txt": "soon", "b.md": ""})
    assert is_dated(dates).tolist() == [True, False, False, True]


def test_two_files_with_one_name_are_both_kept(folder):
    read(folder, ("a/letter.txt", text(1800)))
    assert (
        len(read(folder, ("b/letter.txt", text(1810)), ("b/same.txt", text(1800))).documents) == 2
    )


def test_of_two_copies_the_original_is_kept(folder):
    found = read(folder, ("1850 note copy.txt", text(1850)), ("1850 note.txt", text(1850)))
    assert list(found.documents.index) == ["1850 note.txt"]


def test_every_row_gets_a_name_of_its_own(folder):
    table = b"title,text,year\nA,One fair.,1850\nA,Two fairs.,1860\nA (2),No fair.,1870\n"
    assert list(read(folder, ("t.csv", table)).documents.index) == ["A", "A (2)", "A (2) (2)"]


def test_a_tables_text_and_date_are_found_by_their_looks(folder):
    rows = [f"Ada;{year};{saved_as.paragraphs(year)[0]}" for year in (1800, 1810)]
    found = read(folder, ("unit.csv", "\n".join(["Who;When;Speech", *rows]).encode()))
    assert found.documents[LABEL].to_dict() == {"row 2": "1800", "row 3": "1810"}
    assert (found.documents["Who"].tolist(), found.passed_over) == (["Ada", "Ada"], {})


def test_rows_without_words_are_passed_over_and_the_rest_are_listed_by_date(folder):
    dates = ["1 March 1900", "1850", "", "44 BC"]
    rows = [f"{date};{saved_as.paragraphs(1800 + n)[0]}" for n, date in enumerate(dates)]
    found = read(folder, ("unit.csv", "\n".join(["date;text", *rows, "1790;-"]).encode()))
    assert found.passed_over == {"row 6": "has no words"}
    assert found.in_order() == ["row 4", "row 5", "row 3", "row 2"]
