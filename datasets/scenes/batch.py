"""Filling a folder with scenes, on every core, carrying on where a killed run stopped."""

from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import cv2
from rich.progress import track

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.scenes.compose import compose_scene
from datasets.scenes.scene import save_scene
from datasets.scenes.tile_scenes import compose_tile_scene

_art = cache(Art)


def _stem(folder: Path, seed: int) -> Path:
    return folder / f"{seed:07}"


def _make(art_folder: Path, held_out: bool, pictures: bool, folder: Path, seed: int) -> None:
    cv2.setNumThreads(1)
    scene = (compose_tile_scene if pictures else compose_scene)(_art(art_folder, held_out), seed)
    save_scene(scene, _stem(folder, seed), quality=Chance(f"quality {seed}").randint(40, 95))


def make_scenes(
    art_folder: Path,
    folder: Path,
    seeds: range,
    held_out: bool = False,
    workers: int | None = None,
    pictures: bool = False,
) -> None:
    _art(art_folder, held_out)  # A bad folder is named here, not in a worker's traceback.
    folder.mkdir(parents=True, exist_ok=True)
    to_do = [seed for seed in seeds if not _stem(folder, seed).with_suffix(".json").exists()]
    with ProcessPoolExecutor(workers) as pool:
        made = pool.map(partial(_make, art_folder, held_out, pictures, folder), to_do, chunksize=50)
        for _ in track(made, "Drawing scenes", total=len(to_do)):
            pass
