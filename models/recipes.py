"""What is trained, and how."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import nn

from datasets.chance import Chance
from datasets.scenes.scene import Scene
from models.feed import Batch, Sample, stacked
from models.finder import finder_batch, finder_loss, finder_network, finder_samples
from models.reader import ReaderNetwork, reader_loss
from models.reader_samples import card_samples, index_samples
from vision.crops import CARD_CROP, INDEX_CROP


@dataclass(frozen=True)
class Recipe:
    name: str
    network: Callable[[], nn.Module]
    cut: Callable[[Scene, Chance], list[Sample]]
    collate: Callable[[Sequence[Sample]], Batch]
    loss: Callable[[Any, Any, Batch], torch.Tensor]
    batch_size: int
    learning_rate: float
    steps: int

    @property
    def file_name(self) -> str:
        return f"{self.name}.onnx"


FINDER = Recipe("finder", finder_network, finder_samples, finder_batch, finder_loss, 16, 3e-3, 4000)
CARD_READER = Recipe(
    "card-reader",
    partial(ReaderNetwork, CARD_CROP, ((16, 0), (32, 1), (64, 1), (96, 1), (128, 0))),
    card_samples,
    stacked,
    reader_loss,
    64,
    3e-3,
    6000,
)
INDEX_READER = Recipe(
    "index-reader",
    partial(ReaderNetwork, INDEX_CROP, ((24, 0), (48, 1), (80, 2), (112, 0))),
    index_samples,
    stacked,
    reader_loss,
    96,
    3e-3,
    3000,
)
RECIPES = {recipe.name: recipe for recipe in (FINDER, CARD_READER, INDEX_READER)}
