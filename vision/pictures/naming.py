"""From the readers' looks at picture cards to sightings that carry the gallery's names."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.faces import BACK
from vision.geometry import UNIT_SQUARE, Image, Quad, centre, grown, homography, project, rectangle
from vision.pictures.gallery import Gallery, are_the_same
from vision.pictures.likeness import PICTURE_CROP, Appearance
from vision.reading.eyes import is_plain
from vision.reading.readers import Look
from vision.reading.sighting import Sighting

_WHOLE = 0.9
_OTHER_FRAMES = (
    (0, 0, 1, 1.28), (0, -0.28, 1, 1), (0, 0, 1.28, 1), (-0.28, 0, 1, 1),
    (-0.09, -0.09, 1.09, 1.09), (0.08, 0.08, 0.92, 0.92),
)  # fmt: skip


def may_be_picture(image: Image, look: Look) -> bool:
    """With no face to recognise, the gap between tiles, or a patch of cloth, can pass for one."""
    is_doubted = look.score < (0.4 if look.presence > 0.6 else 0.7)
    return not is_doubted and not is_plain(image, look.outline)


def named_twins(image: Image, gallery: Gallery, outlines: tuple[Quad, Quad]) -> list[Sighting]:
    """Both under one name, or neither unless what shows of the lower is plainly the same."""
    for top, under in (outlines, outlines[::-1]):
        crops, in_view = (
            [PICTURE_CROP.cut(image, o) for o in (top, under)],
            _uncovered(under, [top]),
        )
        if are_the_same(*(Appearance(crop, in_view) for crop in crops)):
            reading = gallery.read(Appearance(crops[0]), whole=True)
            return [Sighting(top, reading), Sighting(under, reading, float(in_view.mean()) / 255)]
    return []


def named(
    image: Image,
    gallery: Gallery,
    found: list[Sighting],
    is_handled: Callable[[Quad], bool],
    still_up: Callable[[Quad], Mapping[str, float]],
) -> list[Sighting]:
    done: list[Sighting] = []
    for sighting in sorted(found, key=lambda sighting: -sighting.showing):
        if sighting.face != BACK:
            in_view = _uncovered(sighting.outline, [above.outline for above in done])
            is_on_top = sighting.showing > (0.75 if in_view.mean() > 240 else _WHOLE)
            crop = PICTURE_CROP.cut(image, sighting.outline)
            appearance = Appearance(crop, None if is_on_top else in_view)
            whole = is_on_top and not is_handled(sighting.outline)
            others = _reframed(image, sighting.outline)
            reading = gallery.read(appearance, whole, still_up(sighting.outline), others)
            sighting = replace(sighting, reading=reading)
        done.append(sighting)
    return done


def _reframed(image: Image, outline: Quad) -> Iterator[Appearance]:
    """A known picture looks like a new one if its outline stops at a band or an inner frame."""
    for frame in _OTHER_FRAMES:
        other = project(rectangle(*frame), homography(UNIT_SQUARE, outline))
        yield Appearance(PICTURE_CROP.cut(image, other))


def _uncovered(outline: Quad, above: Sequence[Quad]) -> Image:
    """A mask of the card's crop, less the cards that lie on it."""
    mask = np.full((PICTURE_CROP.height, PICTURE_CROP.width), 255, np.uint8)
    to_crop = homography(outline, PICTURE_CROP.subject)
    for other in above:
        if np.linalg.norm(centre(other) - centre(outline)) < np.ptp(outline, axis=0).max():
            cover = project(grown(other, 1.08), to_crop)
            cv2.fillConvexPoly(mask, cover.clip(-999, 999).astype(np.int32), (0,))
    return mask
