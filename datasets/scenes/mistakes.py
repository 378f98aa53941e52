"""Finding what earlier weights take for a tile in a scene, to be learnt from as no tile."""

from dataclasses import replace
from pathlib import Path

from datasets.chance import Chance
from datasets.scenes.scene import Scene, load_scene, save_labels
from vision.geometry import Quad, overlap, sides, turned_box
from vision.reading.eyes import Eyes
from vision.reading.finder import Box

_TRIES, _MOST, _FOOLED = 14, 6, 0.08


def mistakes_in(scene: Scene, eyes: Eyes, chance: Chance) -> list[Quad]:
    """Return the boxes, clear of every card, where the tile reader most nearly sees one."""
    cards, size = [card.outline.quad for card in scene.cards if card.outline], len(scene.image)
    shape = sides(chance.choice(cards)) if cards else (chance.scale(35, 90),) * 2

    def is_clear(box: Quad) -> bool:
        return all(overlap(box, card) < 0.2 for card in cards)

    spots = ([chance.uniform(0.08, 0.92) * size for _ in range(2)] for _ in range(2 * _TRIES))
    boxes = [*filter(is_clear, (turned_box(spot, *shape, chance.angle()) for spot in spots))]
    looks = eyes.tiles.glance(
        scene.image, [Box(box, 0.5) for box in [*boxes[:_TRIES], *scene.things[:3]]]
    )
    fooled = (x for x in looks if x.presence > _FOOLED and is_clear(x.box) and is_clear(x.outline))
    return [look.outline for look in sorted(fooled, key=lambda look: -look.presence)[:_MOST]]


def note_mistakes(eyes: Eyes, stem: Path) -> None:
    """Add them to a saved scene's things that are not cards."""
    scene = load_scene(stem)
    if mistakes := mistakes_in(scene, eyes, Chance(stem.stem)):
        save_labels(replace(scene, things=[*mistakes, *scene.things[: len(mistakes)]]), stem)
