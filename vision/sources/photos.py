"""Photos as people save them, made upright and eight-bit."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import pillow_heif
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from vision.errors import InputError
from vision.geometry import Image
from vision.sources.files import check_file

MOST_PIXELS = 120_000_000
LONGEST_SIDE = 3000
"""Larger photos are scaled down to this, which is still far more than a card needs."""

SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff"}
)
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF", "GIF")

pillow_heif.register_heif_opener()


@dataclass(frozen=True)
class Photo:
    image: Image
    scale: float
    """Pixels of the upright original to each pixel of `image`."""


def load_photo(path: Path) -> Photo:
    check_file(path)
    with path.open("rb") as file:
        return _decode(file, str(path), MOST_PIXELS)


def looks_like_a_photo(path: Path) -> bool:
    """By its header alone."""
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(path, "r", _FORMATS):
            return True
    except Pillow.DecompressionBombError:
        return True
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        return False


def decode_photo(data: bytes, name: str, most_pixels: int = MOST_PIXELS) -> Photo:
    return _decode(io.BytesIO(data), name, most_pixels)


def _decode(file: BinaryIO, name: str, most_pixels: int) -> Photo:
    too_large = InputError(f"{name} is over the limit of {most_pixels // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(file, "r", _FORMATS) as photo:
            if photo.width * photo.height > most_pixels:
                raise too_large
            longest = max(photo.size)
            shrink = min(1, LONGEST_SIDE / longest)
            photo.draft(
                "RGB", (round(photo.width * shrink) or 1, round(photo.height * shrink) or 1)
            )
            ImageOps.exif_transpose(photo, in_place=True)
            plain = _eight_bit_colour(photo)
            plain.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            image = cv2.cvtColor(np.asarray(plain), cv2.COLOR_RGB2BGR)
    except Pillow.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError(f"{name} is not a photo: use JPEG, PNG, WebP or HEIC") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise InputError(f"{name} is damaged or cut short: {error}") from None
    return Photo(np.asarray(image, np.uint8), longest / max(image.shape[:2]))


def _eight_bit_colour(photo: Pillow.Image) -> Pillow.Image:
    if photo.mode.startswith("I"):
        photo = Pillow.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if not photo.has_transparency_data:
        return photo.convert("RGB")
    # Grey, since a white card cut out on white would lose its edge.
    ground = Pillow.new("RGBA", photo.size, (96, 96, 96, 255))
    return Pillow.alpha_composite(ground, photo.convert("RGBA")).convert("RGB")


def encode_jpeg(image: Image, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
