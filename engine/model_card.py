"""The README that goes into a run."""

from typing import Any

_CARD = """\
# Model card

These daters guess a text's {quantity} from its first {sentences} sentences. They are made to say
which of two texts is {comparative}. Their guesses shrink toward the middle of the range, so a
single date is no evidence of when a text was written. `whichnewer evaluate --run FOLDER` prints
their results. This card is written by `whichnewer train`.

## Training

Recipe `{recipe}` on `{file}` (fingerprint `{fingerprint}`), dated {first} to {last}.
Its splits are {splits}. The blend is {blend}.

| Dater | Stage | Papers | Settings | Wall time |
|---|---|---|---|---|
{rows}

{about}"""


def model_card(manifest: dict[str, Any]) -> str:
    corpus = manifest["corpus"]
    rows = [
        _row(name, number, stage)
        for name, dater in manifest["daters"].items()
        for number, stage in enumerate(dater["stages"], 1)
    ]
    words = {
        "splits": ", ".join(f"`{split}` {n:,}" for split, n in corpus["papers"].items() if n),
        "blend": " + ".join(f"{share:.0%} `{name}`" for name, share in manifest["blend"].items()),
        "rows": "\n".join(rows),
    }
    return _CARD.format_map(manifest | manifest["scale"] | corpus | words)


def _row(name: str, number: int, stage: dict[str, Any]) -> str:
    settings = ", ".join(f"`{key}={value}`" for key, value in stage["settings"].items())
    if "later" in stage:
        settings += f"; also the abstracts' later sentences, at weight {stage['later']:g}"
    if "teacher" in stage:
        settings += "; targets are {share:.0%} a `{dater}` fit's guess".format_map(stage["teacher"])
    time = f"{stage['seconds'] / 60:.0f} min; {stage['device']}; {stage['machine']}"
    return f"| `{name}` | {number} | {stage['papers']:,} | {settings} | {time} |"
