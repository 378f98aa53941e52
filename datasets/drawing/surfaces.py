"""Table tops, and the camera's view of them."""

import cv2
import numpy as np

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.backs import pattern
from datasets.drawing.stamps import blank, scribble
from vision.geometry import Floats, Image, Quad, as_bytes, floats, project, rectangle


def viewpoint(
    width: int, height: int, scale: float, tilt: float, roll: float = 0.0, focal: float = 0.0
) -> Floats:
    """Return the map from card widths about the table's middle to pixels. Angles are radians."""
    focal = focal or 1.3 * max(width, height)
    lean = np.array(
        [[scale, 0, 0], [0, scale * np.cos(tilt), 0], [0, -scale * np.sin(tilt) / focal, 1]]
    )
    cos, sin = np.cos(roll), np.sin(roll)
    return floats(np.array([[cos, -sin, width / 2], [sin, cos, height / 2], [0, 0, 1]]) @ lean)


def covering(texture: Image, chance: Chance, width: int, height: int) -> Image:
    """`texture` turned and scaled at random, and mirrored until it fills the picture."""
    middle = chance.uniform(0, texture.shape[1]), chance.uniform(0, texture.shape[0])
    degrees = chance.choice((0, 90)) + chance.gauss(0, 25)
    matrix = cv2.getRotationMatrix2D(middle, degrees, chance.scale(0.6, 2.5))
    matrix[:, 2] += np.array([width / 2, height / 2]) - middle
    image = cv2.warpAffine(texture, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)
    return np.asarray(image, np.uint8)


def _play_mat(chance: Chance) -> Image:
    """Printed boxes and words, which a careless finder takes for cards."""
    image, line = blank(400, 400, chance.colour()), chance.colour()
    width, gap = chance.randint(30, 90), chance.randint(6, 30)
    height, thickness = int(width * chance.choice((1.4, 2.5, 4))), chance.choice((2, 3, -1))
    if thickness < 0:
        height = max(height, 2 * width)
    for x in range(gap, 400 - width, width + gap):
        cv2.rectangle(image, (x, 20), (x + width, 20 + height), line, thickness)
    scribble(image, chance, 200, 370, 24, line)
    return image


def paved(image: Image, chance: Chance) -> list[Quad]:
    """Turn a surface into tiles or parquet, each block its own shade. Returns the blocks."""
    size = image.shape[0]
    width = chance.scale(30, 150)
    height, contrast = width * chance.choice((1, 1, 1.5, 2, 4)), chance.scale(0.04, 0.35)
    view = viewpoint(size, size, 1, chance.uniform(0, 0.9), chance.angle())
    joint, is_staggered = chance.choice((0, 1, 1, 2)), chance.happens(0.4)
    shades, blocks = np.full((size, size), 128, np.uint8), []
    for x in np.arange(-size, size, width):
        for y in np.arange(-size, size, height) + is_staggered * chance.uniform(0, height):
            block = project(rectangle(x, y, x + width, y + height), view)
            if np.abs(block - size / 2).max(axis=1).min() < 0.6 * size:
                shade = int(np.clip(chance.gauss(128, 128 * contrast), 40, 200))
                cv2.fillConvexPoly(shades, block.astype(np.int32), (shade,))
                if joint:
                    cv2.polylines(shades, [block.astype(np.int32)], True, (85,), joint, cv2.LINE_AA)
                blocks.append(block)
    cv2.multiply(image, cv2.merge([shades] * 3), image, 1 / 128)
    return [block for block in blocks if np.abs(block - size / 2).max() < size / 2]


def patterned_top(art: Art, chance: Chance, width: int, height: int) -> Image:
    """The busiest of a few surfaces, at times as strong in contrast as a printed cloth."""
    drawn = [table_top(art, chance, width, height) for _ in range(3)]
    image = max(drawn, key=lambda top: float(cv2.Laplacian(top[::3, ::3], cv2.CV_32F).std()))
    if chance.happens(0.4):
        gain = chance.uniform(1.3, 2.5)
        shift = chance.uniform(100, 180) - gain * float(image.mean())
        image = as_bytes(image.astype(np.float32)[..., chance.sample(range(3), 3)] * gain + shift)
    return np.ascontiguousarray(image)


def table_top(art: Art, chance: Chance, width: int, height: int) -> Image:
    kind = chance.random()
    if kind < 0.3:
        white = chance.near((chance.randint(190, 245),) * 3, 8)
        plain = blank(width, height, white if kind < 0.14 else chance.colour(high=0.8))
        grain = covering(art.table(chance), chance, width, height)
        share = chance.uniform(0, 0.15)
        return np.asarray(cv2.addWeighted(plain, 1 - share, grain, share, 0), np.uint8)
    if kind < 0.35:
        texture = pattern(chance, 200, 200, chance.colour(), chance.colour())
    elif kind < 0.4:
        texture = _play_mat(chance)
    else:
        texture = art.table(chance)
    image = covering(texture, chance, width, height)
    return np.ascontiguousarray(image[..., ::-1]) if chance.happens(0.12) else image
