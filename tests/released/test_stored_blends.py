"""An imported run, and blend.json in each format, as they were written from invented rows."""

import numpy as np
import pandas as pd
import pytest

import engine
from engine.run.blend_file import read_blend

from ..predictions import out_of_fold, with_texts
from .test_stored_runs import STORED


def test_they_open_whole(tmp_path):
    table = with_texts(out_of_fold(80))
    run = engine.load_run(STORED / "run-4-imported", STORED / "blend-1.json")
    assert run.imported == ["ridge", "forest", "net"]
    assert run.texts == dict(zip(table["id"], table["text"], strict=True))
    assert run.predictions["forest"].tolist() == table["forest"].tolist()
    table.assign(ridge=(table["ridge"] - 50) / 10).to_csv(tmp_path / "new.csv", index=False)
    engine.blend_table(tmp_path / "new.csv", STORED / "blend-1.json", tmp_path / "out.csv")
    blended = pd.read_csv(tmp_path / "out.csv")["blend"]
    assert blended.tolist() == pytest.approx(run.predictions["blend"].tolist())
    assert (blended - table["price"]).abs().mean() < (table["forest"] - table["price"]).abs().mean()


def test_format_2_keeps_its_logarithms_and_its_guard(tmp_path):
    stored, new, out = STORED / "blend-2.json", tmp_path / "new.csv", tmp_path / "out.csv"
    assert read_blend(stored).as_json() == stored.read_text("utf-8")
    new.write_text("id,knn,tree\n1,99999,199999\n")
    engine.blend_table(new, stored, out)
    assert pd.read_csv(out)["blend"][0] == pytest.approx(np.power(2, 0.2208) * 100_000 - 1)
    new.write_text("id,knn,tree\n1,99999,12.2\n")
    with pytest.raises(engine.WhichNewerError, match=r"'tree' of new\.csv is on another scale"):
        engine.blend_table(new, stored, out)


def test_format_3_keeps_its_threshold_and_its_labels():
    stored = STORED / "blend-3.json"
    blend = read_blend(stored)
    assert blend.as_json() == stored.read_text("utf-8")
    new = pd.DataFrame({key: [0.65, 0.67] for key in blend.weights})
    assert engine.blend_table(new, stored)["blend"].tolist() == ["no", "Yes"]
