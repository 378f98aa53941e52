"""The finder: an Ultralytics oriented-box model for cards and corner indices."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch

from datasets.chance import Chance
from datasets.scenes.scene import Scene
from models.feed import Batch, Sample, mirrored
from models.yolo import OBBModel, get_cfg
from vision.geometry import Quad, centre, floats, sides

TILE = 256
CARD_WIDTHS = (26, 150)
"""How wide cards are in training tiles, in pixels."""

_LEAST_SHOWING = (0.45, 0.7)
_SHORTEST_INDEX = 10


def finder_network() -> OBBModel:
    network = OBBModel(str(Path(__file__).with_name("finder.yaml")), verbose=False)
    network.args = get_cfg(overrides={"cls": 1.0})
    network.names = {0: "card", 1: "index"}
    return network


def _box(quad: Quad) -> list[float]:
    """Return a box in Ultralytics' form, from the mean sides, which suit perspective best."""
    width, height = sides(quad)
    down = quad[2] + quad[3] - quad[0] - quad[1]
    angle = (np.arctan2(down[1], down[0]) + np.pi / 4) % np.pi - np.pi / 4
    return [*(centre(quad) / TILE), height / TILE, width / TILE, angle]


def _card_width(scene: Scene) -> float:
    widths = [sides(card.outline.quad)[0] for card in scene.cards if card.outline]
    return float(np.median(widths)) if widths else 80.0


def finder_samples(scene: Scene, chance: Chance) -> list[Sample]:
    if not scene.complete:
        return []
    if chance.happens(0.3):
        scene = mirrored(scene)
    height, width = scene.image.shape[:2]
    fills = TILE / min(width, height)
    least, most = (limit / _card_width(scene) for limit in CARD_WIDTHS)
    scale = min(max(fills * chance.scale(0.8, 1.45), least), most)
    middle = [
        side / 2 + chance.uniform(-1, 1) * abs(side - TILE / scale) / 2 for side in (width, height)
    ]
    degrees = 90 * chance.randint(0, 3) + (chance.gauss(0, 15) if chance.happens(0.3) else 0)
    matrix = cv2.getRotationMatrix2D(middle, degrees, scale)
    matrix[:, 2] += TILE / 2 - np.array(middle)
    source = scene.image if scale > 0.6 else cv2.blur(scene.image, (round(0.9 / scale),) * 2)
    tile = cv2.warpAffine(source, matrix, (TILE, TILE), borderValue=(114, 114, 114))

    window = floats([[0, 0], [TILE, 0], [TILE, TILE], [0, TILE]])
    boxes = []
    for card in scene.cards:
        for kind, marks in enumerate(([card.outline] if card.outline else [], card.indices)):
            for mark in marks:
                if mark.showing < _LEAST_SHOWING[kind]:
                    continue
                quad = floats(mark.quad @ matrix[:, :2].T + matrix[:, 2])
                inside = cv2.intersectConvexConvex(quad, window)[0] / max(cv2.contourArea(quad), 1)
                if inside >= _LEAST_SHOWING[kind] and sides(quad)[1] >= _SHORTEST_INDEX:
                    boxes.append([kind, *_box(quad)])
    return [{"image": tile, "boxes": floats(boxes).reshape(-1, 6)}]


def finder_batch(batch: Sequence[Sample]) -> Batch:
    images = np.stack([cv2.cvtColor(sample["image"], cv2.COLOR_BGR2RGB) for sample in batch])
    boxes = torch.from_numpy(np.concatenate([sample["boxes"] for sample in batch]))
    owners = np.repeat(np.arange(len(batch)), [len(sample["boxes"]) for sample in batch])
    return {
        "image": torch.from_numpy(images).permute(0, 3, 1, 2).float().div_(255),
        "cls": boxes[:, 0],
        "bboxes": boxes[:, 1:],
        "batch_idx": torch.from_numpy(owners).float(),
    }


def finder_loss(network: OBBModel, guesses: dict[str, torch.Tensor], batch: Batch) -> torch.Tensor:
    # The loss takes its precision from these, and box positions need more than bfloat16 has.
    exact = {key: value if key == "feats" else value.float() for key, value in guesses.items()}
    parts, _ = network.loss(batch, exact)
    loss: torch.Tensor = parts.sum() / len(batch["image"])
    return loss
