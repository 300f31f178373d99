"""Give a run's approaches names that need no knowledge of the project."""

from ...daters import kind
from ...evaluation.blending import with_weight
from ...run import BLEND, STACK, Run
from ..theme import colour
from ..wording import mix

PUBLISHED = {"recipe_blend": BLEND, "recipe_encoder": "encoder", "recipe_tfidf": "tfidf"}
"""These baselines are the published recipe. Each is mapped to the model of its kind."""
_MOST_NAMED = 3
_DOES = {
    "tfidf": "one weight for each word",
    "curves": "one curve for each word",
    "encoder": "a small transformer, fine-tuned",
    "frozen": "a transformer, not fine-tuned",
    "lookalikes": "asks the texts with the same rare words",
    "neighbours": "asks the nearest texts in an embedding",
    "classes": "a probability for each year",
    STACK: "weights fitted by regression",
}
_PLAIN = {
    "recipe_blend": "Recipe: the mean of its two models",
    "recipe_encoder": "Recipe: fine-tuned encoder",
    "recipe_tfidf": "Recipe: TF-IDF",
    "frozen_ridge": "Encoder, not fine-tuned",
    "frozen_mlp": "Encoder, not fine-tuned, with a small network",
    "fast_encoder": "Encoder, fine-tuned briefly",
    "fast_blend": "Blend with the briefly tuned encoder",
    "taught_encoder": "Smaller encoder, taught by TF-IDF",
    "words": "TF-IDF on words only",
    "characters": "TF-IDF on runs of letters only",
    "year_classes": "Each year a class, by the mean year",
    "year_classes_gap": "Each year a class, by the pair's odds",
}


def plain_name(name: str, run: Run) -> str:
    return run.label(name) if name in run.models else _PLAIN.get(name, run.label(name))


def described(name: str, run: Run) -> str:
    """Write a model's name, and what it is."""
    if name == BLEND and len(with_weight(run.weights)) <= _MOST_NAMED:
        return f"{run.label(name)}: {mix(run.weights, run.label)}"
    does = None if name in run.imported else _DOES.get(kind(name))
    return f"{run.label(name)}: {does}" if does else plain_name(name, run)


def colour_of(name: str, run: Run) -> str:
    return colour(name if name in run.models else PUBLISHED.get(name, name), run)
