"""Invented papers and a tiny transformer. No text in the tests is from a real paper."""

import numpy as np
import pandas as pd

ERAS = [
    "abacus quill ledger parchment".split(),
    "telegraph steam piston boiler".split(),
    "radio valve antenna circuit".split(),
    "laser satellite silicon modem".split(),
    "robot qubit drone cloud".split(),
]
TIMELESS = (
    "garden river walnut lantern pebble meadow violin harbour teapot saddle marble ivy".split()
)
CATEGORIES = ["cs.AI", "math.CO cs.DM", "hep-th"]


def papers(count=400, seed=0):
    """Each text names things of its own era or a neighbouring one."""
    rng = np.random.default_rng(seed)
    rows = []
    for number in range(count):
        year = int(rng.integers(2000, 2025))
        eras = np.clip((year - 2000) // 5 + rng.choice([-1, 0, 0, 0, 1], 3), 0, 4)
        a, b, c = (rng.choice(ERAS[era]) for era in eras)
        d, e, f, g = rng.choice(TIMELESS, 4, replace=False)
        rows.append(
            {
                "id": f"{number:04d}",
                "date": f"{year}-{rng.integers(1, 13):02d}-{rng.integers(1, 29):02d}",
                "categories": CATEGORIES[number % 3],
                "abstract": f"An invented {a} meets the {d} and the {e}. We add a {b} to a {f}, "
                f"and a {c} to a {g}. This third sentence is cut off.",
                "split": ("train", "train", "train", "tune", "test")[number % 5],
            }
        )
    return pd.DataFrame(rows)


def abstract_for(paper_id):
    """A text to stand in for a deck paper's, which tells them apart without showing a digit."""
    tag = "".join("abcdefghij"[int(c)] if c.isdigit() else c for c in paper_id if c.isalnum())
    return rf"Invented text {tag} on $\alpha^2$ and <b>*stars*</b>. It has two sentences. Cut off."


def scored(count=400, seed=0):
    """The same texts with a number for a label, its standard error, and no split."""
    table = papers(count, seed)
    score = (pd.to_datetime(table["date"]) - pd.Timestamp(2012, 1, 1)).dt.days / 2500
    return pd.DataFrame({"Excerpt": table["abstract"], "Ease": score.round(3), "SE": 0.5})


def rated(count=600, seed=0):
    """The same texts with 1 to 5 stars."""
    table = papers(count, seed)
    stars = (pd.to_datetime(table["date"]).dt.year - 1995) // 5
    return pd.DataFrame({"text": table["abstract"], "stars": stars})


def save_tiny_backbone(folder, family="bert", masked=False, layers=1):
    import torch
    from transformers import AutoConfig, AutoModel, AutoModelForMaskedLM, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *TIMELESS]
    words += [word for era in ERAS for word in era]
    BertTokenizer(vocab={word: i for i, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = AutoConfig.for_model(
        family,
        vocab_size=len(words),
        pad_token_id=0,
        hidden_size=32,
        num_hidden_layers=layers,
        num_attention_heads=2,
        intermediate_size=64,
        **{"embedding_size": 16} if family in ("albert", "electra") else {},
        **{"relative_attention": True, "pos_att_type": "p2c|c2p"} if "deberta" in family else {},
    )
    (AutoModelForMaskedLM if masked else AutoModel).from_config(config).save_pretrained(folder)
