"""The encoder's training loop. Killed and started again, it ends in the same weights."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import cross_entropy, smooth_l1_loss
from torch.nn.utils.rnn import pad_sequence

from ..files import replacing_file
from .base import Job
from .network import CLASSES, Network

if TYPE_CHECKING:
    from .encoder import EncoderDater

CHECKPOINT = "checkpoint.pt"
CHECKPOINT_SECONDS = 60.0
_CLASS_BLUR = 0.2  # in standard units: a year and a half on the arXiv corpus


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def finetune(
    network: Network,
    tokens: list[list[int]],
    targets: NDArray[np.float64],
    weights: NDArray[np.float64],
    settings: "EncoderDater",
    job: Job,
) -> None:
    device = settings.device_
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
    optimizer, schedule = _optimizer(network, settings, len(batches))
    state = {"network": network, "optimizer": optimizer, "schedule": schedule}
    done, saved_at = _resume(job.folder, state), time.monotonic()

    for step in range(done, len(batches)):
        job.report(step, len(batches))
        torch.manual_seed(settings.seed + step)  # the same dropout after a resume
        rows = batches[step]
        texts = [torch.tensor(tokens[row]) for row in rows]
        ids = pad_sequence(texts, batch_first=True).to(device)
        mask = pad_sequence([torch.ones_like(text) for text in texts], batch_first=True).to(device)
        pooled = network.pooled(ids, mask)
        losses = smooth_l1_loss(network.head(pooled)[:, 0], standard[rows], reduction="none")
        if settings.class_loss:
            soft = (-(((classes - standard[rows, None]) / _CLASS_BLUR) ** 2) / 2).softmax(1)
            losses += settings.class_loss * cross_entropy(
                network.classes(pooled), soft, reduction="none"
            )
        (losses * weight[rows]).mean().backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            _checkpoint(job.folder, state, step + 1)
            saved_at = time.monotonic()

    _checkpoint(job.folder, {"network": network}, len(batches))
    job.report(len(batches), len(batches))


def _optimizer(
    network: Network, settings: "EncoderDater", steps: int
) -> tuple[torch.optim.Optimizer, torch.optim.lr_scheduler.LRScheduler]:
    """A word's embedding is met seldom, and a new layer starts from nothing: both may go faster."""
    modules = (network.backbone.get_input_embeddings(), network.shapes, network.classes)
    boosted = [parameter for module in modules for parameter in module.parameters()]
    rest = [p for p in network.parameters() if not any(p is other for other in boosted)]
    optimizer = torch.optim.AdamW(
        [{"params": rest}, {"params": boosted}], weight_decay=settings.weight_decay, fused=True
    )
    rates = [settings.learning_rate, settings.learning_rate * settings.embedding_boost]
    return optimizer, torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rates, total_steps=steps, pct_start=settings.warm_up, anneal_strategy="linear"
    )


def _batches(lengths: list[int], settings: "EncoderDater") -> list[list[int]]:
    """Every step's rows: texts of like length share a batch, and the batches are shuffled."""
    rng = np.random.default_rng(settings.seed)
    batches: list[list[int]] = []
    for _ in range(settings.epochs):
        rows = np.lexsort((rng.random(len(lengths)), np.array(lengths)))
        starts = rng.permutation(np.arange(0, len(rows), settings.batch_size))
        batches += [rows[start : start + settings.batch_size].tolist() for start in starts]
    return batches


def _checkpoint(folder: Path | None, state: dict[str, Any], done: int) -> None:
    if folder:
        with replacing_file(folder / CHECKPOINT) as draft:
            torch.save({"done": done} | {k: part.state_dict() for k, part in state.items()}, draft)


def _resume(folder: Path | None, state: dict[str, Any]) -> int:
    if not (folder and (folder / CHECKPOINT).exists()):
        return 0
    saved = _read(folder)
    for name in state.keys() & saved.keys():
        state[name].load_state_dict(saved[name])
    return saved["done"]


def _read(folder: Path) -> dict[str, Any]:
    return torch.load(folder / CHECKPOINT, map_location="cpu", weights_only=True)
