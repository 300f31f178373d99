"""An encoder that learns what each word adds to a teacher's guess. All texts are invented."""

import random
from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.base import clone

from engine.corpus.labelled import read_corpus
from engine.daters.base import Job
from engine.daters.neural import finetuning, network
from engine.daters.neural.encoder import EncoderDater
from engine.daters.neural.tokens import by_token
from engine.sources.arxiv.source import INVENTED
from engine.storage import silent
from engine.training.fitting import fit_stage
from engine.training.recipes import Stage

TELLING = "An invented abacus meets the garden and the river. We add a qubit to a pebble."


@pytest.fixture(scope="module")
def papers(corpus):
    return read_corpus(corpus)


@pytest.mark.parametrize("name", ["tfidf", "curves"])
def test_a_texts_hints_do_not_depend_on_its_neighbours(shipped, name):
    teacher, rng = shipped.dater(name), random.Random(0)
    pieces = [*" ".join(INVENTED.values()).split(), r"$\mathbb{R}^n$", "İ", "a-b", "?"]
    texts = [" ".join(rng.choices(pieces, k=rng.choice([0, 1, 2, 30]))) for _ in range(40)]
    for text, hints in zip(texts, teacher.hints(texts), strict=True):
        assert len(hints) == len(text.split())
        assert hints == pytest.approx(teacher.hints([text])[0], abs=1e-5)
    assert teacher.hints([]) == []


@pytest.mark.parametrize("name", ["tfidf", "curves"])
def test_the_telling_words_get_the_strongest_hints(papers, name):
    (hints,) = fit_stage(name, Stage(name), papers, silent).fit.saved.hints([TELLING])
    assert [TELLING.split()[n] for n in (hints.argmin(), hints.argmax())] == ["abacus", "qubit"]


def test_a_word_is_shared_among_its_tokens(shipped):
    tokenizer = shipped.dater("encoder").tokenizer_
    assert by_token(tokenizer, " a-b\tthe ", np.array([6.0, -1])).tolist() == [0, 2, 2, 2, -1, 0]
    assert by_token(tokenizer, "", np.empty(0)).tolist() == [0, 0]
    cut = by_token(tokenizer, "the " * 200, np.arange(200.0))
    assert cut.tolist() == [0, *range(110), 0]


def test_hints_teach_the_token_vectors(papers, encoder_settings):
    """With one date for all texts, the hints are all that there is to learn."""
    dater, texts = EncoderDater(**encoder_settings), papers["opening"][:200].tolist()
    model, dater.tokenizer_ = network.from_backbone(dater.backbone, dater.max_tokens, 0)
    tokens = dater.tokenize(texts)
    hints = [np.float32(np.array(text) % 2 - 0.5) for text in tokens]
    loss = finetuning.HintLoss(hints, model.head.in_features)

    def error():
        vectors, shares = finetuning._token_vectors(model, tokens)
        return loss(vectors, shares, list(range(len(tokens)))).mean().item()

    before = error()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(finetuning, "HintLoss", lambda *_: loss)
        finetuning.finetune(model, tokens, np.zeros(200), np.ones(200), dater, Job(), hints)
    loss.cpu()  # it has trained on a GPU, if there is one
    assert error() < before / 5


def test_hints_of_no_weight_teach_nothing(papers, encoder_settings):
    def learnt(hint_weight, hinted):
        dater = EncoderDater(**encoder_settings, hint_weight=hint_weight)
        model, dater.tokenizer_ = network.from_backbone(dater.backbone, dater.max_tokens, 0)
        tokens, years = dater.tokenize(papers["opening"][:16]), papers["target"][:16].to_numpy()
        hints = [np.float32(text) for text in tokens] if hinted else None
        finetuning.finetune(model, tokens, years, np.ones(16), dater, Job(), hints)
        return model.head.weight

    assert learnt(0, True).equal(learnt(2, False))
    assert not learnt(2, True).equal(learnt(2, False))


def test_a_killed_fit_with_hints_resumes_to_the_same_weights(
    papers, tiny_run, encoder_settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(finetuning, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(EncoderDater, "_serve", lambda *_: None)
    monkeypatch.setattr(network, "to_int8_onnx", lambda *_: b"")
    data, hints = (
        (papers["opening"][:96].tolist(), papers["target"][:96]),
        tiny_run.dater("tfidf").hints,
    )
    dater = EncoderDater(**encoder_settings | {"epochs": 2})

    def kill(done, total):
        if done == 7:
            raise InterruptedError

    def head(name, **job):
        clone(dater).fit(*data, job=Job(tmp_path / name, **job))
        return torch.load(tmp_path / name / finetuning.CHECKPOINT)["network"]["head.weight"]

    with pytest.raises(InterruptedError):
        head("killed", hints=hints, report=kill)
    whole = head("whole", hints=hints)
    assert torch.allclose(head("killed", hints=hints), whole, atol=1e-5)
    assert not torch.allclose(head("without"), whole, atol=1e-5)


def test_a_stage_with_hints_is_a_fit_of_its_own(papers, encoder_settings):
    stage = Stage("encoder", encoder_settings, guide=Stage("tfidf"), hints=True)
    taught, plain = (
        fit_stage("e", s, papers, silent) for s in (stage, replace(stage, hints=False))
    )
    test = papers.query("split == 'test'")
    guesses = taught.predict(test, "test")
    assert np.corrcoef(guesses, test["target"])[0, 1] > 0.8
    assert guesses != pytest.approx(plain.predict(test, "test"), abs=0.01)
    assert taught.stages[0]["teacher"]["hints"]
