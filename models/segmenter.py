"""The segmenter: a small U-Net that compares a frame with the resting table."""

from functools import partial
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from datasets.chance import Chance
from datasets.scenes.changes import draw_change, filmed
from models.feed import Batch, Material, Sample
from vision.geometry import Image, resized
from vision.tracking.cover import segmenter_input

_CROP = 96
_LIGHTINGS, _CROPS = 3, 3
"""Of each scene, and of each lighting: drawing takes longer than learning."""
_RARITY = (1.3, 1.6, 3.0)
"""The extra weight of a pixel that is covered, changed, or a fingertip."""


def _layer(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class SegmenterNetwork(nn.Module):
    """Gives three planes of logits, at half the size of its input."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = _layer(6, 16, 2, 2)
        self.middle = nn.Sequential(_layer(16, 16, 3, 2), _layer(16, 16))
        self.coarse = nn.Sequential(_layer(16, 32, 3, 2), _layer(32, 32))
        self.context = nn.Sequential(
            _layer(32, 48, 3, 2), _layer(48, 48), _layer(48, 48), _layer(48, 32, 1)
        )
        self.coarse_up = nn.Sequential(_layer(32, 32), _layer(32, 16, 1))
        self.middle_up = nn.Sequential(_layer(16, 16), _layer(16, 16))
        self.planes = nn.Sequential(nn.Conv2d(16, 12, 1), nn.PixelShuffle(2))

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        middle = self.middle(self.fine(pictures))
        coarse = self.coarse(middle)
        coarse = coarse + functional.interpolate(self.context(coarse), scale_factor=2)
        middle = middle + functional.interpolate(self.coarse_up(coarse), scale_factor=2)
        planes: torch.Tensor = self.planes(self.middle_up(middle))
        return planes


def _corner(labels: Image, chance: Chance) -> tuple[int, int]:
    y, x = (chance.randint(0, side - _CROP // 2) for side in labels.shape[1:])
    return y, x


def _changed(labels: Image, corner: tuple[int, int]) -> bool:
    """Whether a crop holds a card that has changed. Most would not."""
    y, x = corner
    return bool(labels[1, y : y + _CROP // 2, x : x + _CROP // 2].any())


def segmenter_samples(material: Material, chance: Chance) -> list[Sample]:
    plain, samples = draw_change(material.art, chance), []
    labels = resized(plain.labels, 0.5).transpose(2, 0, 1)
    for _ in range(_LIGHTINGS):
        change = filmed(plain, chance)
        pictures = segmenter_input(change.now, change.before)
        for _ in range(_CROPS):
            y, x = max((_corner(labels, chance) for _ in range(2)), key=partial(_changed, labels))
            turns = chance.randrange(4)
            sample: Sample = {
                "image": pictures[:, 2 * y : 2 * y + _CROP, 2 * x : 2 * x + _CROP],
                "labels": labels[:, y : y + _CROP // 2, x : x + _CROP // 2],
            }
            samples.append({key: np.rot90(value, turns, (1, 2)) for key, value in sample.items()})
    return samples


def segmenter_loss(network: Any, planes: torch.Tensor, batch: Batch) -> torch.Tensor:
    weights = torch.tensor(_RARITY, device=planes.device)[:, None, None]
    labels = batch["labels"] / 255
    return 10 * functional.binary_cross_entropy_with_logits(
        planes.float(), labels, pos_weight=weights
    )
