"""One resumable training loop for every network."""

import time
from itertools import islice
from pathlib import Path
from typing import Any

import cv2
import torch
from rich.console import Console
from rich.progress import Progress
from torch import nn

from datasets.chance import Chance
from models.feed import Material, samples
from models.recipes import Recipe
from models.restore import restore
from vision.reading.network import network_file

_SAVE_EVERY_SECONDS = 30
_GENTLER = 0.4
"""The share of the learning rate that is used on weights that are already trained."""


def load_network(recipe: Recipe, checkpoint: Path) -> nn.Module:
    network = recipe.network()
    network.load_state_dict(torch.load(checkpoint, map_location="cpu")["network"])
    return network.eval()


def _device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


def _rate(step: int, steps: int) -> float:
    """Warm up, hold, then fall in a straight line to nothing."""
    return min((step + 1) / min(200, steps), 1.0, (steps - step) / (0.7 * steps))


def _save(state: dict[str, Any], checkpoint: Path) -> None:
    partial = checkpoint.with_suffix(".part")
    torch.save(state, partial)
    partial.replace(checkpoint)


def starting_point(recipe: Recipe, material: Material, start: Path | None) -> nn.Module:
    if start is None:
        return recipe.network()
    stream = samples(material, recipe.draw, Chance(0), mix=8 * recipe.batch_size)
    batch = recipe.collate(list(islice(stream, 4 * recipe.batch_size)))
    return restore(recipe.network(), network_file(start, recipe.file_name), batch["image"])


def _freeze(network: nn.Module, layers: int) -> None:
    """The first layers cost the most to train, and have the least to learn from a new deck."""
    parts = [part for part in network.modules() if isinstance(part, nn.Conv2d | nn.BatchNorm2d)]
    for part in parts[: 2 * layers]:
        part.eval().requires_grad_(False)


def blend(network: nn.Module, other: nn.Module, share: float) -> None:
    """Move the weights of `network` by `share` of the way to those of `other`."""
    theirs = other.state_dict()
    for name, value in network.state_dict().items():
        if value.is_floating_point():
            value.lerp_(theirs[name], share)


def train(
    recipe: Recipe,
    material: Material,
    steps: int,
    checkpoint: Path,
    start: Path | None = None,
    frozen: int = 0,
) -> None:
    """Train until `checkpoint` has had `steps`: from nothing, or from the weights in `start`.

    The first `frozen` layers are left as they are.
    """
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    device = _device()
    network = starting_point(recipe, material, start)
    peak_rate = recipe.learning_rate * (_GENTLER if start else 1)
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    _freeze(network, frozen)
    groups = [
        {"params": [p for p in network.parameters() if p.ndim > 1], "weight_decay": 0.05},
        {"params": [p for p in network.parameters() if p.ndim <= 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    done = 0
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]

    stream = samples(material, recipe.draw, Chance(f"{steps} {done}"), mix=8 * recipe.batch_size)
    saved_at, losses = time.monotonic(), []
    with Progress(console=Console(stderr=True)) as progress:
        task = progress.add_task(recipe.name, total=steps, completed=done)
        for step in range(done, steps):
            batch = recipe.collate(list(islice(stream, recipe.batch_size)))
            batch = {key: value.to(device) for key, value in batch.items()}
            for group in optimiser.param_groups:
                group["lr"] = peak_rate * _rate(step, steps)
            with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
                guesses = network(batch["image"])
            loss = recipe.loss(network, guesses, batch)
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            if nn.utils.clip_grad_norm_(network.parameters(), 10).isfinite():
                optimiser.step()
            losses.append(loss.item())
            progress.advance(task)
            if step + 1 == steps or time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
                _save(state | {"step": step + 1}, checkpoint)
                mean = sum(losses) / len(losses)
                progress.console.print(
                    f"{recipe.name}: step {step + 1} of {steps}, loss {mean:.3f}"
                )
                saved_at, losses = time.monotonic(), []
