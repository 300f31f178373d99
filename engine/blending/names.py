"""Read what the name of a file or a column says about its content."""

import re
from collections.abc import Sequence

FOLD = re.compile(r"(?i)(?:k|cv)?[ _]?folds?(?:[ _]?(?:id|idx|no|num))?")
ID = re.compile(r"(?i:id|.*[ _.-]id|id[ _].*)|.*[a-z](?:Id|ID)")
ROW_NUMBER = re.compile(r"(?i)index|idx|row|level_0|unnamed.*|")
_SEEN = frozenset("oof oofs cv val valid validation train".split())
_UNSEEN = frozenset("test sub subs submission".split())
_GUESS = frozenset(
    "pred preds prediction predictions predicted guess guesses prob probs proba probability "
    "estimate y hat yhat".split()
)
_TRUTH = frozenset("train truth true y label labels target targets solution".split())
_CHANCE = frozenset("p prob probs proba probability class".split())
_NO = frozenset("no false negative neg".split())
_MOST_LISTED = 5


def split_name(name: str) -> list[str]:
    """Split a name into lower-case words: OOFPredsLGBM gives oof, preds, lgbm."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def model_words(name: str) -> list[str]:
    """Keep the words that say which model it is: oof_lgbm and lgbm_test both give lgbm."""
    return [word for word in split_name(name) if word not in _SEEN | _UNSEEN | _GUESS]


def names_same_model(one: str, other: str) -> bool:
    """Tell whether two names differ only in words such as oof, test and pred."""
    return bool(model_words(one)) and "".join(model_words(one)) == "".join(model_words(other))


def says_guess(name: str) -> bool:
    """Tell whether a name has a word such as pred or oof. A bare y is as often the truth."""
    return any(word in _GUESS - {"y"} or word == "oof" for word in split_name(name))


def says_no(name: str) -> bool:
    """Tell whether a name such as prob_0 or p_no speaks of a no. In pred_0, the 0 may be a fold."""
    words = set(split_name(name))
    rest = words - _CHANCE - _GUESS - {"of"}
    return len(rest) == 1 and (rest <= _NO or (rest == {"0"} and not words.isdisjoint(_CHANCE)))


def says_seen_rows(name: str) -> bool:
    """Tell whether a name such as oof_lgbm speaks of the rows that have a truth."""
    return not _SEEN.isdisjoint(split_name(name))


def says_unseen_rows(name: str) -> bool:
    """Tell whether a name such as test_lgbm speaks of the rows of a submission."""
    return not _UNSEEN.isdisjoint(split_name(name)) and not says_seen_rows(name)


def says_truth(file: str) -> bool:
    """Tell whether a file's name says that it holds the truth, as train_folds.csv does."""
    words = {word for word in split_name(file.split(".")[0]) if not word.isdigit()}
    return bool(words & _TRUTH) and words <= _TRUTH | {"folds", "with", "data"}


def says_sample(file: str) -> bool:
    """Tell whether a file's name says that it is a sample submission, and names no model."""
    words = {word for word in model_words(file.split(".")[0]) if not word.isdigit()}
    known = {"sample", "samplesubmission", "example", "template", "format"}
    return bool(words) and words <= known


def listed(names: Sequence[str]) -> str:
    """List names for a message, as in "'a', 'b', 'c', 'd', 'e' and 40 more"."""
    shown = ", ".join(f"'{name[:60]}'" for name in names[:_MOST_LISTED])
    return f"{shown} and {len(names) - _MOST_LISTED:,} more" if names[_MOST_LISTED:] else shown


def many_classes(what: str, count: int) -> str:
    """Word the refusal of a task that has three classes or more."""
    return (
        f"{what} has {count} classes. A multi-class task cannot be blended here: the truth must be "
        "a number, a date, or yes or no."
    )
