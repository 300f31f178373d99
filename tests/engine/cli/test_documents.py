"""From a mixed folder to a table of dates, in two commands. All texts are invented."""

import json
import shlex

import pandas as pd
import pytest

import engine
from engine.dating import folders
from engine.dating.accuracy import covers

from ... import invented, saved_as


@pytest.fixture(scope="module")
def letters(tmp_path_factory):
    return saved_as.letters(tmp_path_factory.mktemp("archive") / "my letters")


@pytest.fixture(scope="module")
def run(sealed_off, letters):
    return engine.train(letters, letters.with_name("run"), warn=lambda note: None)


def whole(year, count=8, seed=2):
    return "\n\n".join(saved_as.paragraphs(year, count, seed))


def test_train_prints_the_command_that_dates_the_undated(whichnewer, letters, run):
    code, output = whichnewer("train", letters)
    assert code == 0
    assert "33 from file and folder names, 17 from front matter or a TEI header" in output.err
    assert "No date was found for 3: attic/torn.txt, to Anna.pdf, to Ben.docx." in output.err
    code, output = whichnewer(*shlex.split(output.out.splitlines()[-1].partition("whichnewer")[2]))
    assert (code, "needs OCR first): scan.pdf" in output.err) == (0, True)
    assert "Passed over 50 (the run has its date)" in output.err
    dates = pd.read_csv("dates.csv", index_col="file")
    assert list(dates) == "blend low high caution tfidf curves similar dateline".split()
    assert dates["blend"].to_dict() == pytest.approx(
        {"attic/torn.txt": 1870, "to Anna.pdf": 1830, "to Ben.docx": 1850}, abs=12
    )
    assert abs(int(dates["similar"]["to Ben.docx"].split(";")[0][-5:-1]) - 1850) <= 10


def test_the_same_text_has_the_same_date_in_every_format_and_in_a_table(whichnewer, run, tmp_path):
    for suffix in saved_as.SUFFIXES:
        saved_as.save(tmp_path / "in" / f"a{suffix}", saved_as.paragraphs(1850, seed=2))
    pd.DataFrame({"text": [whole(1850)]}).to_csv("table.csv")
    dated = []
    for source in ("in", "in/a.txt", "table.csv"):
        assert whichnewer("date", source, "--run", run.folder, "-o", "out.csv")[0] == 0
        dated += pd.read_csv("out.csv")["blend"].tolist()
    assert dated == pytest.approx([run.date([whole(1850)])["blend"][0]] * 8, abs=0.06)


def test_several_processes_date_a_large_folder_as_one_does(run, tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "_WORTH_A_PROCESS", 5)
    for year in range(1800, 1900, 10):
        saved_as.save(tmp_path / "in" / f"{year}.txt", saved_as.paragraphs(year, 2))
    (tmp_path / "in" / "scan.pdf").write_bytes(saved_as.pdf([[]]))
    (tmp_path / "in" / "cafe.txt").write_bytes(f"{whole(1850)} A café.".encode("mac-roman"))
    results, other = [], run.with_blend({"tfidf": 1})
    for cores in (1, 2):
        monkeypatch.setattr(folders, "cpu_count", lambda cores=cores: cores)
        with engine.text_encoding("mac-roman"):
            notes = engine.date_folder(other, tmp_path / "in", tmp_path / "out.csv")
        results.append((notes, (tmp_path / "out.csv").read_text()))
    assert results[0] == results[1]
    assert "needs OCR first): scan.pdf" in notes[0]
    assert len(pd.read_csv(tmp_path / "out.csv")) == 11


def test_a_document_like_none_of_the_dated_ones_gets_a_caution(whichnewer, tmp_path):
    saved_as.save(tmp_path / "letter.txt", [saved_as.NO_SPEECH])
    output = whichnewer("date", "letter.txt", "--run", "speeches", "-o", "out.csv")[1]
    assert pd.read_csv("out.csv")["caution"][0].split("; ")[0] == "unlike the dated documents"
    assert "None of the dated documents is much like letter.txt" in output.err


def test_a_dateline_is_shown_beside_the_guess(whichnewer, run, tmp_path):
    saved_as.save(tmp_path / "a.docx", ["Boston, 4 May 1801", *saved_as.paragraphs(1850, seed=2)])
    output = whichnewer("date", "a.docx", "--run", run.folder, "-o", "out.csv")[1]
    assert pd.read_csv("out.csv")["dateline"].tolist() == ["Boston, 4 May 1801"]
    assert "A year stands at the head of a.docx" in output.err


def test_a_long_text_is_read_to_its_end_and_dated_more_closely(run):
    texts = [whole(1810, 1), f"{whole(1810, 1)} {whole(1890, 12)}", whole(1890, 12)]
    dates = run.date(texts)
    assert dates["blend"][0] < 1840 < 1875 < dates["blend"][1]
    chances = run.distribution(texts)
    assert chances.sum(axis=1).tolist() == pytest.approx([1, 1, 1])
    low, high = run.date([whole(1850, 12)]).loc[0, ["low", "high"]]
    within = run.distribution([whole(1850, 12)]).loc[0, low - 1 : high].sum()
    assert within == pytest.approx(0.85, abs=0.1)


@pytest.mark.parametrize("count", [2, 8, 30])
def test_intervals_hold_for_new_documents_of_any_length(run, count):
    years = pd.Series(range(1800, 1900))
    dates = run.date([whole(year, count, 3) for year in years])
    assert 0.7 < covers(dates, years).mean() < 0.95


def test_evaluate_foretells_the_error_on_new_documents(whichnewer, run, letters):
    figures = json.loads(whichnewer("evaluate", "--run", run.folder, "--json")[1].out)["documents"]
    whichnewer("date", letters, "--run", run.folder, "-o", "all.csv")
    dates, years = pd.read_csv("all.csv", index_col="file"), pd.Series(range(1801, 1899))
    off = (run.date([whole(year, seed=4) for year in years])["blend"] - years).abs().mean()
    _, low, high = figures["mae"]["document"].values()
    assert low < off < high
    errors = [figures["mae"][step]["value"] for step in ("document", "passage", "middle")]
    assert errors == sorted(errors)
    assert (dates["caution"] == "one of the dated documents").sum() == 50
    assert "10 whole documents" in whichnewer("evaluate", "--run", run.folder)[1].out


def test_with_authors_as_groups_the_documents_figures_are_for_strangers(whichnewer, tmp_path):
    rows = []
    for year in range(1800, 1900, 5):
        rows.append((saved_as.save(tmp_path / "in" / f"{year}.txt", [whole(year)]).name, year % 50))
    pd.DataFrame(rows, columns=["file", "author"]).to_csv("authors.csv", index=False)
    whichnewer(*"train in --metadata authors.csv --group author --daters tfidf -o run".split())
    said = " ".join(whichnewer("evaluate", "--run", "run")[1].out.split())
    assert "On 6 whole documents" in said and "None shares its author with" in said


def test_another_blend_dates_documents_by_its_own_fit(run):
    other = run.with_blend({"tfidf": 1})
    own, changed = (each.date([whole(1850)]).iloc[0] for each in (run, other))
    assert own["blend"] != changed["blend"] == pytest.approx(1850, abs=12)


def test_a_run_on_openings_says_that_it_read_no_more(whichnewer, smallest_run):
    pd.DataFrame({"text": [" ".join(invented.papers(30)["abstract"])]}).to_csv("long.csv")
    whichnewer("date", "long.csv", "--run", smallest_run.folder, "-o", "out.csv")
    assert pd.read_csv("out.csv")["caution"].tolist() == ["only the opening was read"]


def test_nothing_to_date_is_an_error_with_the_reasons(whichnewer, run, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "old.doc").write_text("Invented.")
    for source in ("in", "in/old.doc"):
        assert (
            "save it as .docx" in whichnewer("date", source, "--run", run.folder, "-o", "a.csv")[0]
        )
    assert not (tmp_path / "a.csv").exists()
