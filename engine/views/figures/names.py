"""A run's approaches, under names that need no knowledge of the project."""

from ...run import BLEND, Run
from ..theme import colour

PUBLISHED = {"recipe_blend": BLEND, "recipe_encoder": "encoder", "recipe_tfidf": "tfidf"}
"""The baselines that are the published recipe, each with the model of its kind."""
_PLAIN = {
    "recipe_blend": "Published recipe: blend",
    "recipe_encoder": "Published recipe: fine-tuned encoder",
    "recipe_tfidf": "Published recipe: TF-IDF",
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


def colour_of(name: str, run: Run) -> str:
    return colour(name if name in run.models else PUBLISHED.get(name, name), run)
