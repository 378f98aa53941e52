"""The pictures of a pack, each with one name for the whole game."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy

import numpy as np

from vision.crops import KEEPSAKE, Example
from vision.faces import PICTURE, SURE
from vision.pictures.similarity import (
    PICTURE_CROP,
    Appearance,
    Likeness,
    compare,
    keypoint_warp,
    rough_warp,
)

_CANDIDATES = 5
_MOST_PICTURES = 400
_VERY_ALIKE, _SAME, _DIFFERENT = 0.93, 0.8, 0.66
_PATCH_ALIKE = 1.0
_TINT_ALIKE = 0.3
_SAME_WORDS, _OTHER_WORDS = 0.14, 0.37
_CERTAIN = 0.995


def _chance_same(likeness: Likeness) -> float:
    """1 or 0 only where it is plain. Pictures that are nearly alike get a half."""
    if (words := likeness.lettering) is not None:
        if words > _OTHER_WORDS and likeness.worst_patch > _PATCH_ALIKE / 3:
            return 0.0
        return 1.0 if words < _SAME_WORDS and likeness.tint < _TINT_ALIKE else 0.5
    if likeness.overall < _DIFFERENT:
        return 0.0
    # Where all else agrees closely, fine print and compression leave a little more misfit.
    most_misfit = _PATCH_ALIKE * (1.3 if likeness.overall > _VERY_ALIKE else 1)
    plain = likeness.worst_patch < most_misfit and likeness.tint < _TINT_ALIKE
    return 1.0 if plain and likeness.overall > _SAME else 0.5


def _chances(likenesses: Iterable[tuple[str, Likeness]]) -> dict[str, float]:
    """For each name that it could be, the best chance among that name's examples."""
    chances: dict[str, float] = {}
    for name, likeness in likenesses:
        if chance := _chance_same(likeness):
            chances[name] = max(chances.get(name, 0), chance)
    return chances


def are_the_same(a: Appearance, b: Appearance) -> bool:
    """For two crops that are the same way up, and lie alike."""
    return _chance_same(compare(a, b, np.eye(3, dtype=np.float32))) == 1


class Gallery:
    """`closed` is for a pack of taught pairs, in which a new picture would have no partner."""

    def __init__(self, examples: Iterable[Example] = (), closed: bool = False) -> None:
        self._known: list[tuple[str, Appearance]] = []
        self._closed, self._last_number = closed, 0
        self.recall(examples)

    def recall(self, examples: Iterable[Example], names_in_use: Iterable[str] = ()) -> None:
        """Pictures that already have names. Nor is a new one given any of `names_in_use`."""
        self._known += [
            (name, Appearance(PICTURE_CROP.cut(keepsake, KEEPSAKE.subject)))
            for name, keepsake in examples
        ]
        names = [*names_in_use, *(name for name, _ in self._known)]
        numbers = (int(name.rpartition("-")[2]) for name in names if name.startswith(f"{PICTURE}-"))
        self._last_number = max(numbers, default=0)

    def copy(self) -> "Gallery":
        gallery = copy(self)
        gallery._known = self._known.copy()
        return gallery

    def likenesses(self, appearance: Appearance) -> list[tuple[str, Likeness]]:
        """The nearest few pictures, compared closely, the most alike first."""
        if not self._known:
            return []
        fits = np.stack([appearance.rough_fits(known) for _, known in self._known])
        rough, windows = fits.max(axis=2), fits.argmax(axis=2)
        compared = []
        for best in np.argsort(-rough, axis=None)[:_CANDIDATES].tolist():
            row, turn = divmod(best, 4)
            name, known = self._known[row]
            if rough[row, turn] > 0.35:
                warp = rough_warp(turn, int(windows[row, turn]))
                compared.append((name, compare(appearance, known, warp)))
        return sorted(compared, key=lambda named: -named[1].overall)

    def _by_keypoints(self, appearance: Appearance) -> Iterator[tuple[str, Likeness]]:
        for name, known in self._known:
            if (warp := keypoint_warp(appearance, known)) is not None:
                yield name, compare(appearance, known, warp)

    def read(
        self,
        appearance: Appearance,
        whole: bool,
        earlier: Mapping[str, float] | None = None,
        reframed: Iterable[Appearance] = (),
    ) -> dict[str, float]:
        """Name a picture. Only one seen `whole` can be taken for new.

        `earlier` is how this very card read a moment ago. A first look often has a finger in it,
        so a later one that is a little different is kept under the same name. `reframed` are other
        crops of it, which are tried only if this one is not plainly known.
        """
        chances = _chances(self.likenesses(appearance))
        if whole and 1.0 not in chances.values():
            others = (_chances(self.likenesses(other)) for other in reframed)
            chances = next((found for found in others if 1.0 in found.values()), chances)
            chances = chances or _chances(self._by_keypoints(appearance))
        if 1.0 not in chances.values():
            named = {name: p for name, p in (earlier or {}).items() if name != PICTURE}
            same = next((name for name, chance in named.items() if chance >= SURE), None)
            same = same if same in chances or not chances else None
            is_new = not (chances or self._closed or any(p < SURE for p in named.values()))
            if not (whole and (same or is_new) and len(self._known) < _MOST_PICTURES):
                return {name: 0.6 / len(chances) for name in chances} or {PICTURE: 0.5}
            self._last_number += is_new
            name = same or f"{PICTURE}-{self._last_number}"
            self._known.append((name, appearance))
            chances = {name: 1.0}
        total = sum(chances.values())
        return {name: _CERTAIN * chance / total for name, chance in chances.items()}
