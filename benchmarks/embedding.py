"""A small learnt embedding against the gallery's correlation, on the lookalikes of `reading`.

The embedding is trained here, from nothing, on pairs drawn with the training art.
"""

from collections import Counter

import cv2
import numpy as np
import torch
import typer
from rich.progress import track
from torch import nn
from torch.nn import functional

from benchmarks.games import ArtFolder
from benchmarks.reading import FIRST_SEED, PAIRS, verdict
from datasets.art.library import Art
from datasets.scenes.lookalikes import Kinship, lookalikes

_SIDE, _BATCH = 64, 64
_TWINS = Kinship.SAME_WORD, Kinship.SAME_PICTURE
_MOST_WRONG = 0.002
"""The share of other pairs that may be called wrongly, which sets the embedding's thresholds."""


def _pairs(art: Art, kinship: Kinship, seeds: range) -> torch.Tensor:
    drawn = (lookalikes(art, kinship, seed) for seed in track(seeds, f"Drawing {kinship}"))
    size = _SIDE, _SIDE
    crops = [[cv2.resize(crop, size, interpolation=cv2.INTER_AREA) for crop in p] for p in drawn]
    return torch.from_numpy(np.array(crops)).permute(0, 1, 4, 2, 3)


def _network() -> nn.Module:
    layers: list[nn.Module] = [nn.InstanceNorm2d(3)]
    for inputs, outputs, stride in ((3, 16, 2), (16, 32, 2), (32, 32, 1), (32, 64, 2), (64, 64, 2)):
        layers += [nn.Conv2d(inputs, outputs, 3, stride, 1), nn.BatchNorm2d(outputs), nn.ReLU()]
    return nn.Sequential(*layers, nn.Flatten(), nn.Linear(64 * (_SIDE // 16) ** 2, 96))


def _embedded(network: nn.Module, pairs: torch.Tensor) -> torch.Tensor:
    """Either way up, a card gives the same vector."""
    crops = pairs.flatten(0, 1).float()
    vectors = network(crops) + network(crops.flip(2, 3))
    return functional.normalize(vectors).reshape(len(pairs), 2, -1)


def _likeness(network: nn.Module, pairs: torch.Tensor) -> torch.Tensor:
    return _embedded(network, pairs).prod(dim=1).sum(dim=1)


def _trained(pairs: torch.Tensor, are_twins: torch.Tensor, steps: int) -> nn.Module:
    network = _network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps)
    for _ in track(range(steps), "Training"):
        rows = torch.randint(len(pairs), (_BATCH,))
        batch = pairs[rows][:, :, torch.randperm(3)].roll(
            torch.randint(-3, 4, (2,)).tolist(), (3, 4)
        )
        logits = 20 * (_likeness(network, batch) - 0.7)
        optimiser.zero_grad()
        loss = functional.binary_cross_entropy_with_logits(logits, are_twins[rows].float())
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return network.eval().requires_grad_(False)


def main(art: ArtFolder, pairs: int = 3000, steps: int = 2000) -> None:
    """`pairs` are drawn of each kinship, and a tenth are kept back to set the thresholds."""
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    library, held_out = Art(art), Art(art, held_out=True)
    drawn = torch.cat([_pairs(library, kinship, range(pairs)) for kinship in Kinship])
    are_twins = torch.tensor([kinship in _TWINS for kinship in Kinship]).repeat_interleave(pairs)
    is_kept_back = torch.arange(len(drawn)) % 10 == 0
    network = _trained(drawn[~is_kept_back], are_twins[~is_kept_back], steps)
    likeness, are_twins = _likeness(network, drawn[is_kept_back]), are_twins[is_kept_back]
    least = float(likeness[are_twins].quantile(_MOST_WRONG))
    most = float(likeness[~are_twins].quantile(1 - _MOST_WRONG))
    for kinship in Kinship:
        seeds = range(FIRST_SEED, FIRST_SEED + PAIRS)
        learnt = Counter(
            "twins" if alike > most else "different" if alike < least else "unsure"
            for alike in _likeness(network, _pairs(held_out, kinship, seeds)).tolist()
        )
        correlated = Counter(verdict(held_out, kinship, seed) for seed in seeds)
        print(f"{kinship}: embedding {dict(learnt)}, correlation {dict(correlated)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
