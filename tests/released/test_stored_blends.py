"""An imported run and its blend.json, as their release wrote them from invented rows."""

import pandas as pd
import pytest

import engine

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
