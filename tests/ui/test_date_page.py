"""Date a text, on pasted texts, uploads and other runs. All texts are invented."""

import io
import json
import re
from pathlib import Path

import pandas as pd
import pytest

from engine.run import BLEND
from engine.views import tint

from .conftest import text

CASES = Path(__file__).parents[1] / "cases"
PLAIN = "The railway has been carried across the territory. I commend it to the Congress."
ROWS = pd.DataFrame({"text": [PLAIN, "", f"Abstract: {PLAIN} Yes.", "Выдуманный доклад."]})


def typed(app, words):
    return app.text_area(key="text-A").set_value(words).run()


def test_the_page_says_what_it_left_out(visit, speeches):
    lines = (CASES / "pasted.jsonl").read_text("utf-8").splitlines()
    case = next(case for case in map(json.loads, lines) if "RSS" in case["name"])
    page = text(typed(visit("date", run="speeches"), case["pasted"]))
    assert "Not read: the feed's prefix; the label “Abstract”." in page
    assert f"<strong>{speeches.date([case['plain']])[BLEND][0]:.1f}<" in page


def test_words_are_tinted_by_the_blend(visit, speeches):
    page = text(typed(visit("date", run="speeches"), PLAIN))
    parts = {name: speeches.dater(name).hints([PLAIN])[0] for name in speeches.daters}
    amounts = sum(parts[name] * weight for name, weight in speeches.weights.items())
    amounts /= sum(speeches.weights.values())
    assert tint.as_html(PLAIN, amounts, speeches.scale) in page
    assert "To the blend, these words" in page


def test_another_run_has_its_own_text(visit, speeches):
    app = typed(visit("date", run="speeches"), PLAIN)
    app.session_state["run"] = "arxiv"
    assert "This text is invented" in text(app.run())
    app.session_state["run"] = "speeches"
    assert app.run().text_area(key="text-A").value in speeches.texts.values()
    assert not app.warning


def test_a_rating_stays_on_its_scale(visit, rating_run, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_RUN", str(rating_run.folder))
    app = visit("date")
    for end in ("High", "Low"):
        example = app.button(key=f"text-A-{end}").click().run().text_area(key="text-A").value
        headline = re.search(r"<strong>.*?</div>", text(typed(app, f"{example} " * 9)))[0]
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
    ".xlsx": pd.read_excel,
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
    for said in ("hardly any of the words in row", "Not read in 1 row", "Cut in 1 row"):
        assert said in text(app)
