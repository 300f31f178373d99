"""The published recipe is written plainly here, as the yardstick for speed."""

from collections.abc import Sequence

import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from transformers import AutoModel, AutoTokenizer

BACKBONE = "sentence-transformers/all-MiniLM-L6-v2"


def tfidf() -> Pipeline:
    common = {"max_features": 200_000, "sublinear_tf": True}
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, **common)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=3, **common)
    return make_pipeline(make_union(words, characters), Ridge(alpha=3))


class Encoder(torch.nn.Module):
    """The plain encoder reads batches of 16 texts, padded to 112 tokens."""

    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(BACKBONE)
        self.backbone = AutoModel.from_pretrained(BACKBONE)
        self.head = torch.nn.Linear(self.backbone.config.hidden_size, 1)

    def forward(self, texts: Sequence[str]) -> torch.Tensor:
        batch = self.tokenizer(
            texts, padding="max_length", truncation=True, max_length=112, return_tensors="pt"
        )
        mask = batch["attention_mask"][..., None]
        return self.head((self.backbone(**batch).last_hidden_state * mask).sum(1) / mask.sum(1))[
            :, 0
        ]

    def one_pass(self, texts: Sequence[str], years: Sequence[float]) -> None:
        optimizer = torch.optim.AdamW(self.train().parameters(), 5e-5, weight_decay=0.01)
        targets = (torch.tensor(years) - 2012.5) / 7.5
        for start in range(0, len(texts), 16):
            rows = slice(start, start + 16)
            torch.nn.functional.smooth_l1_loss(self(texts[rows]), targets[rows]).backward()
            optimizer.step()
            optimizer.zero_grad()

    def predict(self, texts: Sequence[str]) -> torch.Tensor:
        with torch.inference_mode():
            return torch.cat([self.eval()(texts[i : i + 16]) for i in range(0, len(texts), 16)])
