"""The transformer daters share this base: they are built with torch, and served as int8 ONNX."""

import hashlib
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ...errors import WhichNewerError
from ..base import Dater
from .tokens import tokenize

_TOKENIZING = Lock()  # a fast tokenizer cannot be shared between threads


class TransformerDater(Dater):
    backbone: str
    shapes: bool = False
    tokenizer_: Tokenizer

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        with _TOKENIZING:
            return [tokenize(self.tokenizer_, text, self.shapes) for text in texts]

    def vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Give each text the mean of its token vectors, scaled to length 1."""
        vectors = np.array(self._outputs("vector", self._ready(texts)))
        return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)

    def identity(self) -> dict[str, Any]:
        return super().identity() | {"backbone": backbone_identity(self.backbone)}

    def _outputs(self, name: str, texts: Sequence[str]) -> list[NDArray[np.float32]]:
        # One text a call: int8 activations are scaled over the whole batch, so in a batch a text's
        # date would depend on its neighbours. It also spares all padding.
        def output(tokens: list[int]) -> NDArray[np.float32]:
            return self.session_.run([name], {"tokens": np.array([tokens], np.int64)})[0][0]

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(output, self.tokenize(texts)))

    def _serve(self, graph: bytes | Path) -> None:
        """Start an ONNX session. A graph in a file is not read twice into memory."""
        onnxruntime.disable_telemetry_events()  # also where a program imported it before us
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the texts are spread over the cores instead
        self.graph_ = graph
        self.session_ = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def _save_weights(self, folder: Path) -> None:
        graph = self.graph_.read_bytes() if isinstance(self.graph_, Path) else self.graph_
        (folder / "model.onnx").write_bytes(graph)
        self.tokenizer_.save(str(folder / "tokenizer.json"), pretty=False)

    def _load_weights(self, folder: Path) -> None:
        self.tokenizer_ = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._serve(folder / "model.onnx")


def backbone_identity(backbone: str) -> str:
    """Name a backbone for the cache. One in a folder is named by its content, which can change."""
    if not Path(backbone).is_dir():
        return backbone
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, Path(backbone).iterdir())):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def missing_for_training() -> str | None:
    """Name a module of the `train` extra that is not installed, if there is one."""
    modules = ("torch", "transformers", "onnx", "onnxscript")
    return next((module for module in modules if find_spec(module) is None), None)


def require_torch() -> None:
    """Stop with advice if the `train` extra is missing. Call this before any long work."""
    if module := missing_for_training():
        raise WhichNewerError(
            f"Training a transformer needs '{module}'. Run `make install-train` or "
            '`pip install ".[train]"`, or train with `--daters tfidf`.'
        )
