"""Fitting the function that turns what is measured of two looks into a log-likelihood ratio."""

import json
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.scenes.tile_scenes import compose_twins
from models.reader_samples import jittered
from vision.geometry import Floats, floats, overlap
from vision.reading.finder import Box
from vision.reading.similarity import Appearance, Likeness, measure
from vision.reading.tile_reader import TileReader

_MOST_OF_A_KIND, _UNITS, _STEPS, _RATE = 14, 16, 2500, 0.02
_DRAWN_ALIKE = 0.015
"""The share of drawn pictures so like another of their box that no maker would print both."""


class Pair(NamedTuple):
    likeness: Likeness
    is_same: bool
    has_the_back: bool


def measured_pairs(art: Art, reader: TileReader, seed: int) -> Iterator[Pair]:
    """Yield what is measured of some pairs of one box's tiles, as the tile reader outlines them."""
    chance, looks = Chance(seed), []
    for scene in compose_twins(art, seed):
        for card in scene.cards:
            if (mark := card.outline) and mark.showing > 0.4:
                [look] = reader.glance(scene.image, [Box(jittered(mark.quad, chance, 0.04), 1)])
                if look.presence > 0.5 and overlap(look.outline, mark.quad) > 0.6:
                    looks.append((card.name, Appearance.of(scene.image, look)))
    for is_same in (True, False):
        pairs = [(a, b) for a, b in combinations(looks, 2) if (a[0] == b[0]) == is_same]
        for (first, a), (second, b) in chance.sample(pairs, min(len(pairs), _MOST_OF_A_KIND)):
            if likeness := measure(a, b):
                yield Pair(likeness, is_same, "0" in (first, second))


def fitted(pairs: Sequence[Pair]) -> list[Floats]:
    """Return the two layers, each with its biases last. The outputs are for pictures, and backs."""
    torch.manual_seed(0)
    inputs, is_same, has_the_back = (
        torch.tensor(floats(part)) for part in zip(*pairs, strict=True)
    )
    truth, counts = is_same[:, None].expand(-1, 2), torch.stack([1 - has_the_back, has_the_back], 1)
    # Twins and others weigh the same, so that the output is a ratio of likelihoods.
    weights = sum(part / part.mean(0) for part in (counts * truth, counts * (1 - truth)))
    spread, mean = torch.std_mean(inputs, 0)
    inner, outer = nn.Linear(inputs.shape[1], _UNITS), nn.Linear(_UNITS, 2)
    network = nn.Sequential(inner, nn.Tanh(), outer)
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=0.04)
    scaled, is_a_picture = (
        (inputs - mean) / spread,
        torch.tensor([not p.likeness.lettered for p in pairs]),
    )
    for step in range(_STEPS):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - step / _STEPS)
        optimiser.zero_grad()
        same = network(scaled).sigmoid() * (1 - _DRAWN_ALIKE * is_a_picture[:, None])
        losses = functional.binary_cross_entropy(same, truth, reduction="none")
        (losses * weights).mean().backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    with torch.no_grad():
        first = inner.weight / spread
        layers = [first.T, inner.bias - first @ mean], [outer.weight.T, outer.bias]
        return [floats(torch.vstack(layer).numpy()) for layer in layers]


def as_json(layers: list[Floats]) -> str:
    return json.dumps([np.round(layer.astype(float), 4).tolist() for layer in layers]) + "\n"
