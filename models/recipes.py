"""What is trained, and how."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import torch
from torch import nn

from models.feed import Batch, Draw, Sample, cut_from_scenes, stacked
from models.finder import finder_batch, finder_loss, finder_network, finder_samples
from models.reader import ReaderNetwork, reader_loss
from models.reader_samples import card_samples, index_samples
from models.segmenter import SegmenterNetwork, segmenter_loss, segmenter_samples
from models.tile_reader import TileReaderNetwork, tile_loss, tile_samples
from vision.crops import CARD_CROP, INDEX_CROP


@dataclass(frozen=True)
class Recipe:
    name: str
    network: Callable[[], nn.Module]
    draw: Draw
    collate: Callable[[Sequence[Sample]], Batch]
    loss: Callable[[Any, Any, Batch], torch.Tensor]
    batch_size: int
    learning_rate: float
    steps: int
    is_for_pictures: bool = False
    """It learns from scenes of picture packs alone."""

    @property
    def file_name(self) -> str:
        return f"{self.name}.onnx"


FINDER = Recipe(
    "finder",
    finder_network,
    partial(cut_from_scenes, finder_samples),
    finder_batch,
    finder_loss,
    16,
    3e-3,
    4000,
)
TILE_FINDER = replace(FINDER, name="tile-finder", is_for_pictures=True)
CARD_READER = Recipe(
    "card-reader",
    partial(ReaderNetwork, CARD_CROP, ((16, 0), (32, 1), (64, 1), (96, 1), (128, 0))),
    partial(cut_from_scenes, card_samples),
    stacked,
    reader_loss,
    64,
    3e-3,
    6000,
)
INDEX_READER = Recipe(
    "index-reader",
    partial(ReaderNetwork, INDEX_CROP, ((24, 0), (48, 1), (80, 2), (112, 0))),
    partial(cut_from_scenes, index_samples),
    stacked,
    reader_loss,
    96,
    3e-3,
    3000,
)
TILE_READER = Recipe(
    "tile-reader",
    TileReaderNetwork,
    partial(cut_from_scenes, tile_samples),
    stacked,
    tile_loss,
    64,
    4e-3,
    9000,
    is_for_pictures=True,
)
SEGMENTER = Recipe(
    "segmenter", SegmenterNetwork, segmenter_samples, stacked, segmenter_loss, 16, 5e-3, 12000
)
RECIPES = {
    recipe.name: recipe
    for recipe in (FINDER, TILE_FINDER, CARD_READER, INDEX_READER, TILE_READER, SEGMENTER)
}
