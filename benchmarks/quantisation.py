"""Measure what int8 costs the encoder, against the test accuracy of its torch weights.

    python -m benchmarks.quantisation CORPUS CHECKPOINT

CHECKPOINT is the shipped encoder's `fits/encoder-*/work/checkpoint.pt` under WHICHNEWER_HOME.
"""

from pathlib import Path

import numpy as np
import torch
import typer

from engine import load_run
from engine.corpus.labelled import read_corpus
from engine.daters.neural.encoder import EncoderDater
from engine.daters.neural.network import from_backbone
from engine.evaluation.scores import Scorer


def main(corpus: Path, checkpoint: Path) -> None:
    run = load_run()
    test, dater = run.held_out("test"), run.dater("encoder")
    assert isinstance(dater, EncoderDater)
    texts = read_corpus(corpus).set_index("id").loc[test["id"], "opening"].tolist()
    network, _ = from_backbone(dater.backbone, dater.max_tokens, dater.seed, dater.layers)
    network.load_state_dict(torch.load(checkpoint, "cpu", weights_only=True)["network"])
    tokens, full = dater.tokenize(texts), np.empty(len(texts))
    lengths = np.array([len(text) for text in tokens])
    with torch.inference_mode():
        for length in np.unique(lengths):  # texts of one length need no padding
            same = np.flatnonzero(lengths == length)
            for rows in np.array_split(same, 1 + len(same) // 32):
                full[rows] = network.eval()(torch.tensor([tokens[row] for row in rows]))[0].numpy()
    scorer, int8 = Scorer(test, run.scale.min_gap), test["encoder"].to_numpy()
    value, low, high = (100 * end for end in scorer.difference(int8, full))
    print(f"torch {scorer.pairs.accuracy(full):.4f}, int8 {scorer.pairs.accuracy(int8):.4f}")
    print(f"int8 minus torch: {value:+.3f} points (95% paired interval {low:+.3f} to {high:+.3f})")


if __name__ == "__main__":
    typer.run(main)
