"""The README that goes into a run."""

from typing import Any

_CARD = """\
# Model card

These daters guess a text's {quantity} from its first {sentences} sentences. They are made to say
which of two texts is {comparative}. Their guesses shrink toward the middle of the range, so a
single date is no evidence of when a text was written. `whichnewer evaluate --run FOLDER` prints
their results. This card is written by `whichnewer train`.

## Training

`{file}` (fingerprint `{fingerprint}`), dated {first} to {last}: {train:,} texts fit the
daters, {tune:,} are for tuning, and {test:,} are only reported.

| Dater | Weight in the blend | Settings | Trained |
|---|---|---|---|
{rows}

{about}"""


def model_card(manifest: dict[str, Any]) -> str:
    rows = [
        f"| `{name}` | {manifest['blend'][name]:.0%} | {_settings(dater['settings'])} "
        f"| {_training(dater['training'])} |"
        for name, dater in manifest["daters"].items()
    ]
    corpus = manifest["corpus"]
    facts = manifest["scale"] | corpus | corpus["papers"]
    return _CARD.format(**facts, sentences=manifest["sentences"], rows="\n".join(rows))


def _settings(settings: dict[str, Any]) -> str:
    return ", ".join(f"`{name}={value}`" for name, value in settings.items())


def _training(record: dict[str, Any]) -> str:
    since = " after a resume" if record["resumed"] else ""
    return f"{record['seconds'] / 60:.1f} min{since}; {record['device']}; {record['machine']}"
