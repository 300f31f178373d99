"""Train the encoder. A training that is killed and started again ends in the same weights."""

import io
import time
from copy import deepcopy
from pathlib import Path
from typing import Any, ClassVar, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import smooth_l1_loss
from torch.nn.utils.rnn import pad_sequence

from ...storage import replacing_file
from ..base import Job
from .losses import HintLoss, class_losses, pair_losses
from .network import CLASSES, Network

CHECKPOINT = "checkpoint.pt"
CHECKPOINT_SECONDS = 60.0
CHECKS = 8


class Settings(Protocol):
    """The loop needs these settings of the dater that it trains."""

    pairwise: ClassVar[bool]
    device_: str
    epochs: int
    batch_size: int
    seed: int
    dropout: bool
    shapes: bool
    learning_rate: float
    weight_decay: float
    warm_up: float
    embedding_boost: float
    class_loss: float
    hint_weight: float

    def tokenize(self, texts: list[str]) -> list[list[int]]: ...


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def has_bfloat16(device: str) -> bool:
    """Tell whether this processor multiplies 16-bit floats natively, at twice the speed."""
    return device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def finetune(
    network: Network,
    tokens: list[list[int]],
    targets: NDArray[np.float64],
    weights: NDArray[np.float64],
    settings: Settings,
    job: Job,
    hints: list[NDArray[np.float32]] | None = None,
) -> None:
    """Train the network on the best device, and leave it on the CPU.

    `hints` has, for each token, what it adds to another dater's guess.
    """
    device = best_device()
    halved = has_bfloat16(device)
    settings.device_ = f"{device}, bfloat16" if halved else device
    if halved:  # the fused attention's backward pass is slower in 16 bits than the plain one
        network.backbone.set_attn_implementation("eager")
    if job.start:  # a stage may bring layers that the one before had no use for
        network.load_state_dict(_read(job.start)["network"], strict=False)
    centre, spread = targets.mean(), targets.std() or 1.0
    network.centre.fill_(centre)
    network.spread.fill_(spread)
    network.to(device).train(settings.dropout)
    network.shapes.requires_grad_(settings.shapes)
    standard = torch.tensor((targets - centre) / spread, dtype=torch.float32, device=device)
    weight = torch.tensor(weights / weights.mean(), dtype=torch.float32, device=device)
    classes = torch.linspace(standard.min(), standard.max(), CLASSES, device=device)

    batches = _batches([len(text) for text in tokens], settings)
    width = network.head.in_features
    hint_loss = HintLoss(hints, width, settings.hint_weight).to(device) if hints else None
    optimizer, schedule = _optimizer(network, hint_loss, settings, len(batches))
    best = _Best(network, settings, job.check)
    state = {"network": network, "optimizer": optimizer, "schedule": schedule, "best": best}
    if hint_loss:
        state["hints"] = hint_loss
    done, saved_at = _resume(job.folder, state), time.monotonic()

    for step in range(done, len(batches)):
        job.report(step, len(batches))
        torch.manual_seed(settings.seed + step)  # the same dropout after a resume
        rows = batches[step]
        with torch.autocast("cpu", torch.bfloat16, enabled=halved):  # the head and loss keep 32
            vectors, shares = _token_vectors(network, [tokens[row] for row in rows])
        pooled = (vectors * shares[..., None]).sum(1)
        if settings.pairwise:
            losses = pair_losses(pooled, standard[rows])
        else:
            losses = smooth_l1_loss(network.head(pooled)[:, 0], standard[rows], reduction="none")
        if settings.class_loss:
            scores = network.classes(pooled)
            losses += settings.class_loss * class_losses(scores, classes, standard[rows])
        if hint_loss:
            losses += hint_loss(vectors, shares, rows)
        (losses * weight[rows]).mean().backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if (step + 1) * CHECKS // len(batches) > step * CHECKS // len(batches):
            best.consider()
        if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            _checkpoint(job.folder, state, step + 1)
            saved_at = time.monotonic()

    best.restore()
    network.cpu()
    _checkpoint(job.folder, {"network": network}, len(batches))
    job.report(len(batches), len(batches))


class _Best:
    """This keeps the weights with the least squared error so far, if there are texts to check
    by."""

    def __init__(
        self,
        network: Network,
        settings: Settings,
        check: tuple[list[str], list[float]] | None,
    ) -> None:
        texts, self.targets = check or ([], [])
        self.network, self.tokens = network, settings.tokenize(texts)
        self.kept: dict[str, Any] = {"error": float("inf"), "weights": None}

    def consider(self) -> None:
        if not self.tokens:
            return
        network, mode = self.network, self.network.training
        with torch.no_grad():
            texts = (torch.tensor([text], device=network.centre.device) for text in self.tokens)
            guesses = [network.eval()(text)[0].item() for text in texts]
        network.train(mode)
        if (error := float(np.mean(np.subtract(guesses, self.targets) ** 2))) < self.kept["error"]:
            self.kept = {"error": error, "weights": deepcopy(network.state_dict())}

    def restore(self) -> None:
        if self.kept["weights"]:
            self.network.load_state_dict(self.kept["weights"])

    def state_dict(self) -> dict[str, Any]:
        return self.kept

    def load_state_dict(self, kept: dict[str, Any]) -> None:
        self.kept = kept


def _token_vectors(network: Network, tokens: list[list[int]]) -> tuple[Tensor, Tensor]:
    """Give a padded batch's vectors, and each token's share of its text. Padding has none."""
    texts = [torch.tensor(text, device=network.centre.device) for text in tokens]
    mask = pad_sequence([torch.ones_like(text) for text in texts], batch_first=True)
    vectors = network.vectors(pad_sequence(texts, batch_first=True), mask)
    return vectors.float(), mask / mask.sum(1, keepdim=True)


def _optimizer(
    network: Network, hint_loss: HintLoss | None, settings: Settings, steps: int
) -> tuple[torch.optim.Optimizer, torch.optim.lr_scheduler.LRScheduler]:
    """Make the optimiser. Embeddings, which are met seldom, and new layers may learn faster."""
    modules = (network.backbone.get_input_embeddings(), network.shapes, network.classes, hint_loss)
    boosted = [parameter for module in modules if module for parameter in module.parameters()]
    rest = [p for p in network.parameters() if not any(p is other for other in boosted)]
    optimizer = torch.optim.AdamW(
        [{"params": rest}, {"params": boosted}], weight_decay=settings.weight_decay, fused=True
    )
    rates = [settings.learning_rate, settings.learning_rate * settings.embedding_boost]
    return optimizer, torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rates, total_steps=steps, pct_start=settings.warm_up, anneal_strategy="linear"
    )


def _batches(lengths: list[int], settings: Settings) -> list[list[int]]:
    """List every step's rows. Texts of like length share a batch, and the batches are shuffled."""
    rng = np.random.default_rng(settings.seed)
    batches: list[list[int]] = []
    for _ in range(settings.epochs):
        rows = np.lexsort((rng.random(len(lengths)), np.array(lengths)))
        starts = rng.permutation(np.arange(0, len(rows), settings.batch_size))
        batches += [rows[start : start + settings.batch_size].tolist() for start in starts]
    return batches


def _checkpoint(folder: Path | None, state: dict[str, Any], done: int) -> None:
    if folder:
        content = io.BytesIO()  # torch would report a full disk as a fault of its own
        torch.save({"done": done} | {k: part.state_dict() for k, part in state.items()}, content)
        with replacing_file(folder / CHECKPOINT) as draft:
            draft.write_bytes(content.getbuffer())


def _resume(folder: Path | None, state: dict[str, Any]) -> int:
    if not (folder and (folder / CHECKPOINT).exists()):
        return 0
    saved = _read(folder)
    for name in state.keys() & saved.keys():
        state[name].load_state_dict(saved[name])
    return saved["done"]


def _read(folder: Path) -> dict[str, Any]:
    return torch.load(folder / CHECKPOINT, map_location="cpu", weights_only=True)
