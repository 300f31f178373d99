"""Whole speeches by presidents whom the models have never read: python -m benchmarks.strangers

One run is trained with `--group president`. Another learns from the same presidents without it,
and so takes the strangers' speeches for more of their like.
"""

from dataclasses import replace

import numpy as np
import typer

import engine

from .speeches import as_a_folder


def main() -> None:
    with as_a_folder() as (folder, target):
        grouped = engine.train(
            folder,
            folder.with_name("grouped"),
            target=replace(target, group="president"),
            warn=print,
        )
        assert grouped.library
        strangers = grouped.library.documents.query("held_back")
        files = [folder / name for name in strangers["document"]]
        texts, truth = [file.read_text("utf-8") for file in files], strangers["target"].to_numpy()
        for file in files:
            file.unlink()
        plain = engine.train(folder, folder.with_name("plain"), target=target, warn=print)
        print(f"{len(strangers)} speeches by {strangers['group'].nunique()} presidents")
        for name, run in {"--group president": grouped, "no groups": plain}.items():
            guess, low, high = run.date(texts)[["blend", "low", "high"]].to_numpy().T
            print(
                f"{name}: {np.abs(guess - truth).mean():.1f} years off; the 80% intervals cover "
                f"{np.mean((low <= truth) & (truth <= high)):.0%} and are "
                f"{np.mean(high - low):.1f} years wide"
            )


if __name__ == "__main__":
    typer.run(main)
