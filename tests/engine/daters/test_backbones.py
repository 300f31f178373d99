"""Other backbones, the choice of checkpoint, and the pair-trained neighbours."""

import numpy as np
import pytest

import engine
from engine.corpus.labelled import read_corpus
from engine.daters.base import Job
from engine.daters.neural import finetuning, network
from engine.daters.neural.encoder import EncoderDater

from ... import invented


@pytest.fixture(scope="module")
def parts(corpus):
    papers = read_corpus(corpus)
    return [papers.query(f"split == '{split}'") for split in ("train", "test")]


@pytest.mark.parametrize("family", ["albert", "roberta", "electra", "deberta-v2"])
def test_a_backbone_learns_saves_and_takes_any_length(family, parts, encoder_settings, tmp_path):
    train, test = parts
    invented.save_tiny_backbone(tmp_path / family, family)
    dater = EncoderDater(**encoder_settings | {"backbone": str(tmp_path / family)}, max_tokens=600)
    dater.fit(train["opening"].tolist(), train["target"]).save(tmp_path / "saved")
    loaded = EncoderDater.load(tmp_path / "saved")
    assert np.corrcoef(loaded.predict(test["opening"].tolist()), test["target"])[0, 1] > 0.75
    assert np.isfinite(loaded.predict(["?", "robot " * 2000])).all()


@pytest.mark.parametrize("family", ["bert", "albert", "roberta", "electra", "deberta-v2"])
def test_a_cut_backbone_keeps_its_first_layers(family, tmp_path):
    invented.save_tiny_backbone(tmp_path, family, layers=3)
    whole, cut = (network.from_backbone(str(tmp_path), 112, 0, n)[0].eval() for n in (None, 2))
    tokens = finetuning.torch.tensor([[2, 7, 20, 3]])
    states = whole.backbone(tokens, output_hidden_states=True).hidden_states
    assert cut.vectors(tokens).allclose(states[2], atol=1e-5)
    assert not cut.vectors(tokens).allclose(states[3], atol=1e-5)


def test_a_shallow_backbone_is_kept_whole(encoder_settings):
    model, _ = network.from_backbone(encoder_settings["backbone"], 112, 0, layers=2)
    assert len(model.backbone.encoder.layer) == 1


@pytest.mark.parametrize("layers", [0, -1, 0.5, "1"])
def test_layers_must_be_a_count(encoder_settings, layers):
    with pytest.raises(engine.WhichNewerError, match="whole number of 1 or more"):
        EncoderDater(**encoder_settings, layers=layers).fit(["An invented robot."], [2020])


@pytest.mark.parametrize("setting", ["layers", "hint_weight"])
def test_a_setting_changes_the_cache_key(setting):
    assert EncoderDater().identity()[setting] != 3
    assert EncoderDater(**{setting: 3}).identity()[setting] == 3


@pytest.mark.parametrize("halved", [False, True], ids=["float32", "bfloat16"])
def test_the_best_checkpoint_is_kept(parts, encoder_settings, monkeypatch, halved):
    """Checked against reversed dates, an early checkpoint is the best."""
    monkeypatch.setattr(finetuning, "has_bfloat16", lambda device: halved)
    (train, test), dater = parts, EncoderDater(**encoder_settings)

    def error(check):
        model, dater.tokenizer_ = network.from_backbone(dater.backbone, dater.max_tokens, 0)
        tokens, job = dater.tokenize(train["opening"]), Job(check=(test["opening"].tolist(), check))
        finetuning.finetune(model, tokens, train["target"].to_numpy(), np.ones(240), dater, job)
        texts = map(finetuning.torch.tensor, dater.tokenize(test["opening"]))
        return (test["target"] - [model.eval()(text[None])[0].item() for text in texts]).std()

    assert error(test["target"].tolist()) < 4 < 5 < error((4025 - test["target"]).tolist())


def test_neighbours_are_a_dater(corpus, parts, encoder_settings, tmp_path):
    settings = {"neighbours": encoder_settings}
    engine.train(corpus, tmp_path / "run", ["neighbours"], settings=settings)
    run, test = engine.load_run(tmp_path / "run"), parts[1]
    texts = test["opening"].tolist()
    assert run.date(texts)["neighbours"].to_numpy() == pytest.approx(run.held_out("test")["blend"])
    assert engine.evaluate(run)["models"]["neighbours"]["accuracy"]["value"] > 0.8
    vectors, years = run.dater("neighbours").vectors(texts), test["target"].to_numpy()
    cosines, gaps = (vectors @ vectors.T).ravel(), np.abs(years[:, None] - years).ravel()
    assert np.corrcoef(cosines, gaps)[0, 1] < -0.5
    assert run.dater("neighbours").count_ == 20
