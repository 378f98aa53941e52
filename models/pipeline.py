"""The whole training, from a folder of art to weights. Every stage carries on after a kill."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.progress import track

from datasets.art.library import Art
from datasets.scenes.batch import make_scenes
from datasets.scenes.mistakes import note_mistakes
from datasets.scenes.photos import align_photos
from datasets.scenes.scene import list_scenes
from datasets.scenes.ultralytics_format import import_dataset
from models.calibration import calibrate
from models.export import export
from models.feed import Material, Pool
from models.reader import ReaderNetwork
from models.recipes import RECIPES
from models.training import blend, load_network, starting_point, train
from vision.reading.eyes import Eyes

_PHOTO_SHARE = 0.15
_HELD_OUT_SHARE = 0.04


@dataclass(frozen=True)
class Run:
    art: Path
    folder: Path
    scenes: int
    effort: float
    """Scales every recipe's steps."""
    own_photos: Path | None = None
    frozen: int = 0
    """How many of each network's first layers are left alone by refining."""
    kept: float = 0.0
    """The share of the starting weights in the refined ones, which then forget less."""

    def from_nothing(self) -> Path:
        """Synthetic scenes alone, since a real photo's corners are found by earlier weights."""
        return self._train("first", [], None, [*RECIPES])

    def refine(self, start: Path, names: Sequence[str] = tuple(RECIPES)) -> Path:
        pools: list[Pool] = []
        align_photos(Eyes(start), self.art / "photos", self.folder / "photos")
        if self.own_photos:
            import_dataset(Eyes(start), self.own_photos, self.folder / "own-photos")
        for name in ("photos", "own-photos"):
            if photos := list_scenes(self.folder / name):
                pools.append((photos, _PHOTO_SHARE))
        if "tile-reader" in names and not (noted := self.folder / "mistakes-noted").exists():
            eyes = Eyes(start)
            for stem in track(self._scenes(pictures=True), "Finding the tile reader's mistakes"):
                note_mistakes(eyes, stem)
            noted.touch()
        weights = self._train("weights", pools, start, names)
        for path in start.glob("*.onnx"):
            if not (weights / path.name).exists():
                shutil.copy(path, weights)
        return weights

    def _scenes(self, pictures: bool) -> list[Path]:
        folder = self.folder / ("picture-scenes" if pictures else "scenes")
        make_scenes(self.art, folder, range(self.scenes), pictures=pictures)
        return list_scenes(folder)

    def _held_out(self) -> list[Path]:
        seeds = range(max(20, round(self.scenes * _HELD_OUT_SHARE)))
        make_scenes(self.art, self.folder / "held-out", seeds, held_out=True)
        return list_scenes(self.folder / "held-out")

    def _train(
        self, stage: str, photos: Sequence[Pool], start: Path | None, names: Sequence[str]
    ) -> Path:
        weights, art = self.folder / stage, Art(self.art)
        for recipe in (RECIPES[name] for name in names):
            drawn = self._scenes(recipe.is_for_pictures), 1 - _PHOTO_SHARE
            material = Material(art, [drawn, *photos])
            checkpoint = self.folder / "checkpoints" / f"{stage}-{recipe.name}.pt"
            steps = max(2, round(recipe.steps * self.effort))
            train(recipe, material, steps, checkpoint, start, self.frozen if start else 0)
            network = load_network(recipe, checkpoint)
            if start and self.kept:
                blend(network, starting_point(recipe, material, start), self.kept)
            if isinstance(network, ReaderNetwork):
                scenes = self._held_out()
                held_out = Material(Art(self.art, held_out=True), [(scenes, 1)])
                temperature = calibrate(network, recipe, held_out, 1 + len(scenes) // 12)
                print(f"{recipe.name}: temperature {temperature:.2f}")
            export(network, weights / recipe.file_name, is_halved=recipe.is_for_pictures)
        return weights
