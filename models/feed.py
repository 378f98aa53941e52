"""An endless, varied stream of batches, cut from folders of scenes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import torch

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.scenes.scene import CardLabel, Mark, Scene, load_scene
from vision.geometry import Quad, floats

Batch = dict[str, torch.Tensor]
Sample = dict[str, np.ndarray]
Pool = tuple[Sequence[Path], float]
"""Scenes, and the share of draws that they get."""


@dataclass(frozen=True)
class Material:
    art: Art
    pools: Sequence[Pool] = ()


Draw = Callable[[Material, Chance], list[Sample]]
"""Gives the samples of one scene."""


def mirrored(scene: Scene) -> Scene:
    def flip(quad: Quad) -> Quad:
        return floats(quad[[1, 0, 3, 2]] * (-1, 1) + (scene.image.shape[1] - 1, 0))

    def flip_mark(mark: Mark) -> Mark:
        return Mark(flip(mark.quad), mark.showing)

    cards = [
        CardLabel(
            card.name, card.outline and flip_mark(card.outline), [*map(flip_mark, card.indices)]
        )
        for card in scene.cards
    ]
    image = np.asarray(cv2.flip(scene.image, 1), np.uint8)
    return Scene(image, cards, [*map(flip, scene.things)], scene.complete)


def _regraded(scene: Scene, chance: Chance) -> Scene:
    """Another exposure and white balance, so that no scene is seen twice alike."""
    gains = [chance.scale(0.92, 1.08) for _ in range(3)]
    levels = np.linspace(0, 1, 256)[:, None] ** chance.scale(0.8, 1.25) * chance.uniform(200, 270)
    curve = np.clip(levels * gains, 0, 255).astype(np.uint8)[None]
    image = np.asarray(cv2.LUT(scene.image, curve), np.uint8)
    return replace(scene, image=image)


def cut_from_scenes(
    cut: Callable[[Scene, Chance], list[Sample]], material: Material, chance: Chance
) -> list[Sample]:
    pools = material.pools
    stems = chance.choices([pool[0] for pool in pools], [pool[1] for pool in pools])[0]
    return cut(_regraded(load_scene(chance.choice(stems)), chance), chance)


def samples(material: Material, draw: Draw, chance: Chance, mix: int) -> Iterator[Sample]:
    """Samples wait in a bag of `mix`, so that a batch draws on many scenes."""
    bag: list[Sample] = []
    while True:
        while len(bag) <= mix:
            bag += draw(material, chance)
        drawn = chance.randrange(len(bag))
        bag[drawn], bag[-1] = bag[-1], bag[drawn]
        yield bag.pop()


def stacked(batch: Sequence[Sample]) -> Batch:
    return {key: torch.from_numpy(np.stack([sample[key] for sample in batch])) for key in batch[0]}
