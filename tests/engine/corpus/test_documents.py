"""Folders of documents, passages and groups. All texts are invented."""

import random
from pathlib import Path

import pandas as pd
import pytest

import engine
from engine.corpus.documents.name_dates import dates_in_names
from engine.corpus.labelled import read_corpus
from engine.corpus.outliers import far_labels
from engine.corpus.passages import passage_places, prose
from engine.corpus.years import blank_years
from engine.daters.neural import base

from ... import invented
from ...dealt import rounds_of


def write_documents(folder, name=lambda year: f"letter_{year}.txt"):
    """A document for each of 25 years."""
    papers = invented.papers(600)
    folder.mkdir()
    for year, texts in papers["abstract"].groupby(papers["date"].str[:4].astype(int)):
        whole = "\n\n".join(texts.str.removesuffix(" This third sentence is cut off."))
        (folder / name(year)).write_text(f"A HEADING\n\n{whole}", "utf-8")
    return folder


def cards(run, seeds=range(3)):
    return [c for n in seeds for r in rounds_of(run, str(n)) for c in r.cards]


@pytest.mark.parametrize(
    ("names", "dates"),
    [
        (["1863-11-19 Gettysburg.txt", "lincoln_1863.txt"], ["1863-11-19", "1863"]),
        (["Scan Mar 4, 2021.pdf", "CamScanner 03-04-2021 12.30.pdf"], ["", ""]),
        (["1851 letter edited 2021-03-04.txt", "1851 letter 2021-03-04.txt"], ["1851", ""]),
        (["Anna b. 1820/letter.txt", "2020-05-01 on 1984.md"], ["", "2020-05-01"]),
        (["18631119.md", "19 November 1863.txt"], ["1863-11-19", "19 November 1863"]),
        (["1790-Washington-1.txt", "1863/address.txt", "1900/1863.txt"], ["1790", "1863", "1863"]),
        (["ides 44 BC.txt", "charter_800.txt"], ["44 BC", "800"]),
        (["Annal 106 B.C..txt", "Letter AD 114.txt", "Law 158.txt"], ["106 B.C.", "AD 114", "158"]),
        (["Grant (1822-1885) speech 1869.txt"], ["1869"]),
        (["doc099.txt", "doc101.txt"], ["", ""]),
        (["1941 letter on 1812.txt", "Mayor 3 1950.txt"], ["", "1950"]),
    ],
)
def test_dates_in_names(names, dates):
    assert dates_in_names(names) == dates


@pytest.mark.parametrize("seed", range(5))
def test_passages_are_whole_sentences_in_order_and_apart(seed):
    text, most = " ".join(invented.papers(30, seed)["abstract"]), random.Random(seed).randint(1, 60)
    places = passage_places(text, 2, most)
    assert len(places) == min(most, 45)
    assert [n for place in places for n in place] == sorted(n for place in places for n in place)
    assert all(text[a].isupper() and text[a:b].count(".") == 2 for a, b in places)


def test_headings_go_and_verse_stays():
    line = "An invented line of some length."
    assert prose(f"Chapter one\n\n{line}\r\n\r\nTHE END.") == line
    assert prose("an invented verse\n\nwithout a stop") == "an invented verse without a stop"


def test_a_folder_becomes_a_quiz_without_torch(whichnewer, tmp_path, monkeypatch):
    monkeypatch.setattr(base, "find_spec", lambda name: None)
    write_documents(tmp_path / "letters")
    (tmp_path / "letters" / "undated.txt").write_text("An invented stray.")
    code, output = whichnewer("train", "letters")
    run = engine.load_run("runs/letters")
    assert code == 0
    assert "torch is not installed" in output.err
    assert "undated.txt" in output.err
    assert "only 5 test documents" in output.err
    assert (run.daters, run.scale.item) == (["tfidf", "curves"], "passage")
    assert run.predictions.groupby("group")["split"].nunique().max() == 1
    assert all(
        card.id.startswith(f"letter_{card.when}") and not card.citation.caption
        for card in cards(run)
    )


def test_metadata_gives_dates_groups_captions_and_links(whichnewer, tmp_path):
    folder = write_documents(tmp_path / "in", lambda year: f"Note {chr(year - 1903)}.md")
    (folder / "Note a.md").write_text("---\nyear: 2000\n---\n# Title\n\nA *bold* [step](x.html).")
    rows = [(f"note {chr(y - 1903)}", y, f"Clerk {y % 12}") for y in range(2000, 2025)]
    table = pd.DataFrame(rows, columns=["File", "Year", "Author"])
    table.assign(url=["javascript:x", *["https://example.org/a"] * 24]).to_csv("m.csv", sep=";")
    options = "--metadata m.csv --group author --caption author --link url --item story -o run"
    assert whichnewer("train", folder, *options.split())[0] == 0
    run = engine.load_run("run")
    assert run.scale.items == "stories"
    for played in rounds_of(run, "1"):
        assert played.cards[0].citation.caption != played.cards[1].citation.caption
    for card in cards(run):
        assert card.citation.caption == f"Clerk {int(card.when) % 12}"
    first = read_corpus(folder, target=engine.Target(metadata="m.csv", link="url")).iloc[0]
    assert (first["opening"], run.source.cite(first).link) == ("A bold step.", None)
    assert run.source.cite(run.deck.iloc[-1]).link == "https://example.org/a"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (lambda year: f"{chr(year - 1903)}.txt", "give --metadata"),
        (lambda y: f"{y // 10 + 1500}.txt", "a game needs 4"),
    ],
)
def test_a_folder_that_cannot_be_used(whichnewer, tmp_path, name, message):
    assert message in whichnewer("train", write_documents(tmp_path / "in", name))[0]


def test_a_few_notes_beside_tables_are_no_documents(corpus, tmp_path):
    Path(tmp_path, "table.csv").write_bytes(corpus.read_bytes())
    Path(tmp_path, "notes 2020.txt").write_text("An invented note.")
    assert len(read_corpus(tmp_path)) == 400


def test_long_cells_become_passages_and_a_group_may_not_straddle_splits(corpus, tmp_path):
    papers = read_corpus(corpus, target=engine.Target(passages=5, sentences=1))
    assert papers.groupby("group").size().max() == 3
    assert papers["id"].iloc[:2].tolist() == ["0000#1", "0000#2"]
    with pytest.raises(engine.WhichNewerError, match="more than one split"):
        read_corpus(corpus, target=engine.Target(group="categories"))


def test_early_years_reach_the_card_and_never_leak(tmp_path):
    def words(year):
        return f"{year} BC" if year < 0 else str(year)

    table = invented.papers(200).drop(columns="split")
    years = (table["date"].str[:4].astype(int) - 2005) * 50 + 6
    table["year"] = years.map(words).str.lstrip("-")
    table["abstract"] = "In " + table["year"] + ": " + table.pop("abstract")
    table.drop(columns="date").to_csv(tmp_path / "old.csv", index=False)
    with pytest.warns(UserWarning, match="years are blanked"):
        run = engine.train(
            tmp_path / "old.csv", tmp_path / "run", ["tfidf"], target=engine.Target("year")
        )
    assert run.opening("In 44 BC: an invented text.") == "In ____: an invented text."
    assert run.known_range == "244 BC to 956"
    for card in cards(run):
        assert card.when.removeprefix("AD ") == table.set_index("id")["year"][card.id]
        assert not any(map(str.isdigit, card.text))


@pytest.mark.parametrize(
    ("text", "first", "shown"),
    [
        ("In 1215, 800 men and 3.141 pies.", 1100, "In ____, 800 men and 3.141 pies."),
        ("In 1215, 1,215 men.", 1790, "In 1215, 1,215 men."),
        (
            "The seventies, nineteen sixty-one, the 19th century.",
            1790,
            "The ____, ____, the ____ century.",
        ),
        ("It was 44 B.C. or A.D. 9.", 1790, "It was ____ or ____."),
        (
            "于1998年，一九九八年，１９９８年，公元前44年。",
            1790,
            "于____年，____年，____年，公元前____年。",
        ),
    ],
)
def test_blanking_years(text, first, shown):
    assert blank_years(text, first, first + 200) == shown


def test_chinese_is_cut_and_learnt(tmp_path):
    assert engine.opening("虚构的第一句。第二句！第三句？") == "虚构的第一句。第二句！"
    rng, eras = random.Random(0), ["算盘毛笔", "电报蒸汽", "网络手机"]
    rows = [
        (
            "。".join("".join(rng.choices(eras[n % 3] + "的了是在", k=20)) for _ in "abc"),
            1900 + n % 3 * 50,
        )
        for n in range(150)
    ]
    pd.DataFrame(rows, columns=["text", "date"]).to_csv(tmp_path / "zh.csv", index=False)
    run = engine.train(tmp_path / "zh.csv", tmp_path / "run", recipe="quick")
    assert engine.evaluate(run)["models"]["blend"]["accuracy"]["value"] > 0.95


def test_a_mistyped_year_is_named_and_left_out(tmp_path):
    table, warnings = invented.papers(600), []
    table.loc[5, "date"] = "1019"
    table.to_csv(tmp_path / "slip.csv", index=False)
    papers = read_corpus(tmp_path / "slip.csv", warn=warnings.append)
    assert "row 7, whose label lies far from all the others (1019)" in warnings[0]
    assert (len(papers), papers["target"].min() > 1999) == (599, True)


@pytest.mark.parametrize(
    "labels", [[0] * 99 + [1], [n**2 for n in range(100)], [1, 2, 3] * 9 + [5]]
)
def test_a_rare_or_skewed_label_is_no_slip(labels):
    assert not far_labels(pd.Series(labels)).any()
