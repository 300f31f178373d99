"""A blend.json keeps a blend's weights, to apply them elsewhere. See docs/blend.md."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from ..errors import WhichNewerError
from ..evaluation.blending import normalised
from ..evaluation.mixing import Mix
from ..evaluation.rescaling import Rescaling
from ..tables.inputs import Inputs, MadeFrom
from ..tables.outputs import Output, check_file
from .blend_report import report

FORMAT_VERSION = 3


@dataclass(frozen=True)
class Profile:
    """A profile says what a model's guesses were like on the rows of the tuning."""

    quantiles: Annotated[list[float], Field(min_length=7, max_length=7)]
    """The quantiles are the least guess, the 5, 25, 50, 75 and 95% points, and the greatest."""
    zeros: float
    """This share of the guesses is exactly 0."""
    agreement: float
    """The agreement is the guesses' rank correlation with the other weighted models."""


@dataclass(frozen=True, repr=False)
class Blend:
    """A blend is a weight for each model, with all that it takes to apply them to new rows."""

    __pydantic_config__ = ConfigDict(allow_inf_nan=False)

    weights: dict[str, float]
    rescaled: dict[str, Rescaling] = field(default_factory=dict)
    """The import rescaled some models' guesses, and their new guesses need the same."""
    metric: str | None = None
    scores: dict[str, Any] = field(default_factory=dict)
    """The scores record how the blend did by its metric, beside the best single model."""
    mix: Mix = "mean"
    tuned_on: dict[str, Profile] = field(default_factory=dict)
    """Each weighted model's new guesses are checked against its profile."""
    made_from: list[str] = field(default_factory=list, compare=False)
    """Hashes mark the files behind the blend's run, so that `blend` never writes over one."""
    threshold: float | None = None
    """A blend that was tuned for accuracy answers yes above this, and else no."""
    labels: tuple[str, str] | None = None
    """The labels are the no and the yes, as the truth spelt them."""

    def __repr__(self) -> str:
        return report(self)

    def plain_weights(self) -> dict[str, float]:
        """Give the weights for a run's own blend, which is a mean of the guesses themselves."""
        if self.mix != "mean":
            raise WhichNewerError(
                f"This is a blend of {self.mix}, and a run takes a plain mean of the guesses. "
                "Apply it with `whichnewer blend`, or tune for another metric."
            )
        return self.weights

    def as_json(self) -> str:
        """Give the blend in the oldest format that can hold it, which more releases can read."""
        content = {"format_version": FORMAT_VERSION, **asdict(self)}
        if self.threshold is None:
            content["format_version"] = 2
            del content["threshold"], content["labels"]
        if not self.made_from:
            del content["made_from"]
        return json.dumps(content, indent=2, ensure_ascii=False) + "\n"

    def save(self, path: Path | str, force: bool = False) -> None:
        """Write a blend.json. `force` replaces a file that is not a saved blend as it was saved."""
        output = check_blend_file(path, [MadeFrom("blend", self.made_from)], force)
        output.write_bytes(self.as_json().encode())


def check_blend_file(out: Path | str, inputs: Inputs, force: bool) -> Output:
    return check_file(out, "tune", [".json"], inputs, force)


def read_blend(path: Path | str) -> Blend:
    if not Path(path).is_file():
        raise WhichNewerError(f"There is no file {path}.")
    return parse_blend(Path(path).read_bytes(), str(path))


def parse_blend(content: bytes, name: str) -> Blend:
    """Read the content of a blend.json. One that is written by hand needs only its `weights`."""
    example = 'It should read like {"weights": {"NAME": 0.4, "OTHER": 0.6}}.'
    try:
        stored = json.loads(content)
        if stored.get("format_version", 1) > FORMAT_VERSION:
            raise WhichNewerError(
                f"It has format {stored['format_version']}, and this release reads up to "
                f"{FORMAT_VERSION}. Upgrade whichnewer."
            )
        blend = TypeAdapter(Blend).validate_python(stored)
        normalised(blend.weights)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise WhichNewerError(f"{name} is no blend ({where}: {fault['msg']}). {example}") from error
    except (ValueError, AttributeError, TypeError, RecursionError) as error:
        why = f" ({error})" if isinstance(error, json.JSONDecodeError) else ""
        raise WhichNewerError(f"{name} is no blend{why}. {example}") from error
    except WhichNewerError as error:
        raise WhichNewerError(f"Cannot use {name}. {error}") from error
    return blend
