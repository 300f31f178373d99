"""What the upload dialog suggests, and which of a visitor's files is the sample."""

import pandas as pd
import pytest

import engine
from engine.views.workbench import uploads


def table(header):
    return pd.DataFrame({name: ["1", "2", "3"] for name in header.split()}, dtype="str")


@pytest.mark.parametrize(
    ("train", "others", "truth"),
    [
        ("Id area year price", ["Id area year", "Id pred"], "price"),
        ("Id area year price fold", ["Id price fold", "Id price"], "price"),
        ("Id label area price", ["Id label area", "Id price"], "price"),
        ("Id area year price", ["Id pred"], None),
        ("id x y z price", ["id pred"], None),
        ("id year price ridge forest", [], None),
        ("id y ridge forest", [], "y"),
        ("id liked boost_pred", ["id liked forest_pred"], "liked"),
    ],
)
def test_a_feature_is_not_offered_as_the_truth(train, others, truth):
    assert uploads.likely_truth(table(train), [table(each) for each in others]) == truth


@pytest.mark.parametrize("sample", ["sample_submission", "SampleSubmission", "gender_submission"])
def test_a_model_whose_name_has_sample_in_it_is_no_sample(sample):
    files = [
        ("test_lgbm_undersampled.csv", b"id,y\n1,4\n2,8\n"),
        ("xgb_sample_weights_submission.csv", b"id,y\n1,0\n2,4\n"),
    ]
    blend = engine.Blend({"oof_lgbm_undersampled": 1, "oof_xgb_sample_weights": 1})
    assert uploads.blended(files, None, blend, "id,y").content.split()[1:] == [b"1,2.0", b"2,6.0"]
    files.append((f"{sample}.csv", b"id,y\n2,0\n1,0\n"))
    assert uploads.blended(files, None, blend, "").content.split()[1:] == [b"2,6.0", b"1,2.0"]
