"""Fitting the chance that a look in a film is of a card, on simulated games of tiles."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from datasets.art.library import Art
from datasets.films.film import Film
from datasets.films.seeded import Suite, recording, staged
from datasets.films.visibility import in_picture, share_in_view
from models.perceptron import fitted
from vision.geometry import Image, Quad, area, centre, distance, floats
from vision.pictures.gallery import Gallery
from vision.pictures.picture_eyes import PictureEyes
from vision.pictures.presence import CardEvidence
from vision.reading.eyes import Eyes
from vision.reading.readers import Look
from vision.reading.surroundings import Surroundings
from vision.sources.video import VideoFile
from vision.tracking.tracker import Tracker

FIRST_SEED = 10_000
"""Past any that is measured on."""

_SECONDS = 32
_UNITS, _STEPS, _DECAY, _NOISE = 16, 1200, 0.6, 0.25
_UNFAMILIAR, _LESS_PLAIN = 0.15, 4.0
"""Real tiles are less plain to the reader than drawn ones: a share of them, by so many nats."""

LabelledLook = tuple[list[float], bool]
"""What was measured, and whether it was a card."""


class _RecordingEyes(PictureEyes):
    """Keeps all that it measures."""

    def __init__(self, eyes: Eyes) -> None:
        super().__init__(eyes, Gallery())
        self.measured: list[CardEvidence] = []

    def evidence(self, image: Image, look: Look, context: Surroundings) -> CardEvidence:
        self.measured.append(evidence := super().evidence(image, look, context))
        return evidence


def _is_a_card(film: Film, outline: Quad, time: float) -> bool | None:
    """Return whether an outline is a card's, or None if it is neither right nor wrong."""
    time, side, near = time + film.start, area(outline) ** 0.5 + 1e-3, []
    for piece in (piece for piece in film.pieces if piece.face and piece.is_present(time)):
        true = in_picture(film, piece, time)
        off = distance(centre(true), centre(outline)) / side
        misfit = max(off, abs(np.log((area(true) ** 0.5 + 1e-3) / side)))
        if misfit < 0.3 and (share := share_in_view(film, piece, time)) > 0.2:
            is_flat = abs(np.cos(np.pi * piece.pose.at(time)[3])) > 0.6
            near.append(misfit < 0.2 and share > 0.4 and is_flat)
    return any(near) or (None if near else False)


def labelled_looks(art: Art, eyes: Eyes, films: Path, seed: int) -> list[LabelledLook]:
    """Track the start of a game of tiles, and label each look that the tracker weighs."""
    film, pack, labelled = staged(art, Suite.TILES, seed), _RecordingEyes(eyes), []
    film.duration, tracker = min(film.duration, _SECONDS), Tracker(pack)
    with closing(VideoFile(recording(films / f"tiles-{seed}.mp4", film))) as video:
        for frame in video.frames():
            tracker.see(frame)
            while pack.measured:
                evidence = pack.measured.pop()
                if (is_card := _is_a_card(film, evidence.look.outline, frame.time)) is not None:
                    labelled.append((evidence.measurements, is_card))
    return labelled


def fit(games: Sequence[Sequence[LabelledLook]]) -> str:
    """Return the function's layers as JSON."""
    looks = (look for game in games for look in game)
    inputs, is_card = (torch.tensor(floats(column)) for column in zip(*looks, strict=True))
    is_unfamiliar = np.random.default_rng(0).random(len(inputs)) < _UNFAMILIAR
    inputs[:, 0] -= _LESS_PLAIN * is_card * torch.tensor(is_unfamiliar)
    # One cloth that is all squares must not outweigh the other games.
    weights = torch.tensor([len(game) ** -0.5 for game in games for _ in game])

    def loss(logits: torch.Tensor) -> torch.Tensor:
        entropy = functional.binary_cross_entropy_with_logits
        return entropy(logits[:, 0], is_card, weights / weights.mean())

    return fitted(inputs, loss, (_UNITS, 1), _STEPS, _DECAY, _NOISE)
