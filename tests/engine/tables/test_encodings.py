"""Text that is not Unicode. All texts are invented."""

import pytest

from engine import WhichNewerError
from engine.tables.content import read_text, text_encoding
from engine.tables.reading import Table

CZECH = "Výbor projednal vymyšlenou zprávu o počasí a příliš dlouhé železnici."
RUSSIAN = "Комитет обсудил выдуманный доклад о погоде."
EXAMPLES = {"cp1250": "Výbor, vymyšlenou, zprávu", "cp1251": "Комитет, обсудил, выдуманный"}


@pytest.mark.parametrize(
    ("text", "codec", "name"),
    [(CZECH, "cp1250", "Windows-1250"), (RUSSIAN, "cp1251", "Windows-1251")],
)
@pytest.mark.parametrize("english", [0, 300])
def test_a_code_page_is_read_and_named(tmp_path, text, codec, name, english):
    text = "The committee discussed an invented railway. " * english + text
    (path := tmp_path / "a.csv").write_bytes(f"text\n{text}\n".encode(codec))
    table = Table(path, ["text"])
    assert next(table.chunks())["text"].tolist() == [text]
    assert [f"as {name}." in note for note in table.notes] == [True]
    assert EXAMPLES[codec] in table.notes[0]


def test_a_named_encoding_holds_for_all_but_unicode(tmp_path):
    (old := tmp_path / "old.txt").write_bytes("ș".encode("iso8859-16"))
    (new := tmp_path / "new.txt").write_text(CZECH, "utf-8")
    notes = []
    with text_encoding("ISO-8859-16"):
        assert [read_text(path, notes.append) for path in (old, new)] == ["ș", CZECH]
    assert not notes
    assert read_text(old) != "ș"


@pytest.mark.parametrize(
    ("name", "message"),
    [("klingon", "no encoding 'klingon'"), ("hex", "no encoding"), ("utf8", "not text in utf-8")],
)
def test_a_wrong_encoding_is_named(tmp_path, name, message):
    (path := tmp_path / "a.txt").write_bytes(RUSSIAN.encode("cp1251"))
    with pytest.raises(WhichNewerError, match=message), text_encoding(name):
        read_text(path)


def test_plain_ascii_for_as_far_as_is_looked_is_utf_8(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.tables.content._MOST_PARTS", 1)
    text, notes = "An invented line.\n" * 20_000 + CZECH, []
    (path := tmp_path / "a.txt").write_text(text, "utf-8")
    assert (read_text(path, notes.append)[-99:], notes) == (text[-99:], [])


def test_a_named_encoding_overrules_a_guess_at_utf_16(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(content := "An invented line.".encode("utf-16-le"))
    assert read_text(path) == "An invented line."
    with text_encoding("utf-16-be"):
        assert read_text(path) == content.decode("utf-16-be")


def test_the_app_is_told_the_encoding_by_a_variable(tmp_path, monkeypatch):
    (path := tmp_path / "a.txt").write_bytes("ș".encode("iso8859-16"))
    monkeypatch.setenv("WHICHNEWER_ENCODING", "ISO-8859-16")
    assert read_text(path) == "ș"
