"""Date a text, on pasted texts, uploads and other runs. All texts are invented."""

import io
import json
import re
from pathlib import Path

import pandas as pd
import pytest

from engine.dating.range_wording import range_in_words
from engine.run import BLEND
from engine.views import tint
from ui.charts import documents as figures

from .. import invented, saved_as
from .conftest import text
from .date_box import box_of, typed

CASES = Path(__file__).parents[1] / "cases"
PLAIN = "The railway has been carried across the territory. I commend it to the Congress."
THINGS = [*invented.TIMELESS, *invented.ERAS[0]]
ROWS = pd.DataFrame({"text": [PLAIN, "", f"Abstract: {PLAIN}", "Выдуманный доклад."]})


def compared(app, words):
    return app.text_area(key="text-A").set_value(words).run()


def test_the_page_says_what_it_left_out(visit, speeches):
    lines = (CASES / "pasted.jsonl").read_text("utf-8").splitlines()
    case = next(case for case in map(json.loads, lines) if "RSS" in case["name"])
    page = text(compared(visit("date", run="speeches", mode="Compare two"), case["pasted"]))
    assert "Not read: the feed's prefix; the label “Abstract”." in page
    assert f"<strong>{int(speeches.date([case['plain']])[BLEND][0])}<" in page
    assert not re.search(r"\b(19|20)\d\d\.\d", page)


def test_words_are_tinted_by_the_blend(visit, speeches):
    page = text(compared(visit("date", run="speeches", mode="Compare two"), PLAIN))
    parts = {name: speeches.dater(name).hints([PLAIN])[0] for name in speeches.daters}
    amounts = sum(parts[name] * weight for name, weight in speeches.weights.items())
    amounts /= sum(speeches.weights.values())
    assert tint.as_html(PLAIN, amounts, speeches.scale) in page
    assert "To the blend, these words" in page


def test_another_run_has_its_own_example_and_keeps_a_visitors_text(visit, shipped, speeches):
    app = visit("date", run="speeches")
    typed(app, box_of(app)["box"]["examples"][1]["text"]).session_state["run"] = "arxiv"
    assert box_of(app.run())["text"] in shipped.source.examples.values()
    app.session_state["run"] = "speeches"
    assert box_of(app.run())["text"] in speeches.texts.values()
    assert not app.warning
    typed(app, PLAIN).session_state["run"] = "arxiv"
    assert box_of(app.run())["text"] == PLAIN


def test_an_uploaded_document_leads_with_its_range_and_shows_an_insertion(
    visit, speeches, tmp_path
):
    old = [
        f"The {thing} of the said Territory is herewith transmitted to Congress."
        for thing in THINGS
    ]
    new = [f"Tonight we're going to help every {thing} get online, folks." for thing in THINGS[:8]]
    parts = [*old, *new, *old[::-1]]
    app = visit("date", run="speeches", mode="A file")
    content = saved_as.save(tmp_path / "a.docx", parts).read_bytes()
    page = text(app.file_uploader[0].set_value(("mine.docx", content, "text/plain")).run())
    guess, low, high = speeches.date([" ".join(parts)]).loc[0, [BLEND, "low", "high"]]
    assert low < guess < 1900, "a few modern sentences must not outvote all the others"
    assert f">{range_in_words(speeches.scale, low, high)}</strong>" in page
    assert re.search(r"Passages \d+ to \d+ stand out: they read like 20\d\d", page)
    assert ">Tonight<" in page
    earlier, later = page.split('<ul class="keywords">')[1:]
    assert "herewith" in earlier and "we&#x27;re" in later
    assert "Together, the passages read like 1" in page
    assert page.count("alike in wording") == 5


def test_results_has_whole_documents_beside_passages(visit):
    page = text(visit("results", run="speeches"))
    assert "On 47 whole documents" in page and "by the same authors" in page


def test_a_document_of_another_kind_is_named_as_such(visit):
    page = text(typed(visit("date", run="speeches"), saved_as.NO_SPEECH))
    assert "None of the dated documents is much like this one" in page


def test_a_scan_is_named_as_such(visit):
    app = visit("date", run="speeches", mode="A file")
    app.file_uploader[0].set_value(("scan.pdf", saved_as.pdf([[]]), "application/pdf")).run()
    assert "OCR" in app.error[0].value
    app.file_uploader[0].set_value(("old.doc", b"Invented.", "application/msword")).run()
    assert "as .docx or PDF" in app.error[0].value.replace("\\", "")


def test_the_chance_beyond_the_known_years_is_not_piled_on_the_last_of_them(speeches):
    chart = figures.spread(
        speeches, pd.Series({BLEND: 2000, "low": 1940, "high": 2026, "reach": 60})
    )
    assert chart.data.set_index("from")["probability"].idxmax() in (1990, 2000)
    assert "lies beyond the range that the models know" in chart.takeaway


@pytest.mark.parametrize(
    ("guess", "low", "high", "label"),
    [(2015, 1990, float("nan"), "later? →"), (1795, float("nan"), 1820, "← earlier?")],
)
def test_an_open_side_fades_away_and_is_labelled(speeches, guess, low, high, label):
    chart = figures.spread(
        speeches, pd.Series({BLEND: guess, "low": low, "high": high, "reach": 25})
    )
    layout = chart.figure.to_dict()["layout"]
    assert [note["text"] for note in layout["annotations"]] == [label]
    (outermost,) = (each for each in layout["shapes"] if each["x1"] in layout["xaxis"]["range"])
    assert float(outermost["fillcolor"].strip(")").split(",")[-1]) < 0.01
    # The bars take the text to be from the known years, so they hold all of the chance.
    assert chart.data["probability"].sum() == pytest.approx(1)


def test_a_guess_at_the_edge_says_that_the_truth_may_lie_beyond(visit):
    late = " ".join(f"Tonight we're going to help every {t} get online, folks." for t in THINGS)
    page = text(typed(visit("date", run="speeches"), late))
    assert re.search(r"\d{4} or later</strong>", page)
    assert "This text may be later than that" in page


def test_a_run_on_openings_says_what_it_cut_from_a_table(visit):
    app = visit("date", mode="A file")
    app.file_uploader[0].set_value(("mine.csv", f"text\n{PLAIN} Yes.".encode(), "text/csv")).run()
    assert "Cut in 1 row" in text(app)


def test_a_rating_stays_on_its_scale(visit, rating_run, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_RUN", str(rating_run.folder))
    app = visit("date", mode="Compare two")
    for end in ("High", "Low"):
        example = app.button(key=f"text-A-{end}").click().run().text_area(key="text-A").value
        headline = re.search(r"<strong>.*?</div>", text(compared(app, f"{example} " * 9)))[0]
        shown = [
            float(number) for number in re.findall(r"\d+\.\d+", headline.split("</strong>")[0])
        ]
        shown += map(float, re.search(r"interval (\S+) to (\d[\d.]*\d|\d)", headline).groups())
        assert len(shown) == 3
        assert 1 <= min(shown) <= max(shown) <= 5


def saved(suffix):
    file = io.BytesIO()
    if suffix == ".txt":
        return ROWS.assign(n=1).to_csv(sep="\t", index=False).encode("utf-16")
    if suffix == ".csv":
        return "\r\n".join(["text", *ROWS["text"]]).encode("utf-8-sig")
    if suffix == ".json":
        return ROWS.to_json(orient="records").encode()
    (ROWS.to_excel if suffix == ".xlsx" else ROWS.to_parquet)(file, index=False)
    return file.getvalue()


READERS = {
    ".csv": pd.read_csv,
    ".txt": lambda file: pd.read_csv(file, sep="\t", encoding="utf-16"),
    ".xlsx": lambda file: pd.read_excel(file, engine="openpyxl"),
    ".parquet": pd.read_parquet,
    ".json": pd.read_json,
}


@pytest.mark.parametrize("suffix", READERS)
def test_an_upload_lines_up_has_cautions_and_keeps_its_format(visit, speeches, suffix):
    app = visit("date", run="speeches", mode="A file")
    app.file_uploader[0].set_value((f"mine{suffix}", saved(suffix), "text/plain")).run()
    assert not app.exception
    result = app.session_state["dated"]
    assert result.name == f"mine-dated{suffix}"
    assert result.content[:2] == saved(suffix)[:2]
    dated = READERS[suffix](io.BytesIO(result.content))
    assert dated["text"].fillna("").tolist() == ROWS["text"].tolist()
    assert dated["caution"].fillna("").tolist() == ["", "no text", "", "unknown words"]
    assert dated[BLEND][0] == dated[BLEND][2]
    assert dated[BLEND][0] == pytest.approx(speeches.date([PLAIN])[BLEND][0], abs=0.01)
    for said in ("hardly any of the words in row", "Not read in 1 row"):
        assert said in text(app)
