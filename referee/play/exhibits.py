"""Pictures and clips. Each is kept whole, with a note of its public parts, and veiled as served."""

import base64
import io
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

import av
import numpy as np
from PIL import Image as Pillow
from pydantic import TypeAdapter

from referee.game.calls import Call
from referee.game.state import State
from referee.record.evidence import Evidence, Exhibit
from translation import tr
from vision import InputError
from vision.crops import KEEPSAKE
from vision.drawing import captioned, veiled_but_for
from vision.geometry import Image, Quad, floats
from vision.sources.frame import Frame
from vision.sources.photos import decode_photo, encode_jpeg
from vision.sources.video import write_film

_NOTE = TypeAdapter(dict[int, list[list[tuple[int, int]]]])
"""The public outlines of each frame that was looked at, by its number."""
_NOT_PUBLIC = b"not public"
_CLIP_QUALITY, _CARD_QUALITY = 27, 90
_CAPTION = "Only cards that are no secret show, for now."


def card_picture(keepsake: bytes, is_public: bool) -> bytes:
    """Return a JPEG of a card, whose comment says so if other cards may show in it."""
    note, file = b"" if is_public else _NOT_PUBLIC, io.BytesIO()
    Pillow.open(io.BytesIO(keepsake)).save(file, "JPEG", quality=_CARD_QUALITY, comment=note)
    return file.getvalue()


def clip(frames: Iterable[Frame], public: Mapping[int, Sequence[Quad]]) -> bytes:
    """Return an MP4 of the frames, whose comment holds the public outlines by frame number."""
    corners = {n: np.round(quads).astype(int).tolist() for n, quads in public.items()}
    note = base64.b64encode(zlib.compress(json.dumps(corners).encode()))
    write_film(frames, file := io.BytesIO(), _CLIP_QUALITY, "superfast", note.decode())
    return file.getvalue()


def may_show_secrets(state: State, call: Call) -> bool:
    """Return whether cards that were in play at a call still are. Old Maid's go on to the end."""
    if state.variant.is_old_maid:
        return not state.finished
    return call.first.round == state.round.number and not state.round.over


def veiled(exhibit: Exhibit, data: bytes, is_in_play: bool) -> bytes | None:
    """Return an exhibit with all but its public parts veiled, or None if it cannot be read.

    A clip with no note was veiled less strictly as it was stored, so it waits while `is_in_play`.
    """
    with suppress(InputError, av.FFmpegError, ValueError, zlib.error):
        if exhibit is not Exhibit.CLIP:
            return _veiled_card(data)
        return _veiled_clip(data) or (None if is_in_play else data)
    return None


class VeiledEvidence(Evidence):
    """Reads a folder of evidence with its exhibits veiled, for a file that is to hold them."""

    def read(self, game_id: str, number: int, kind: str) -> bytes | None:
        data = super().read(game_id, number, kind)
        return veiled(kind, data, is_in_play=False) if data and isinstance(kind, Exhibit) else data


def _veiled_card(jpeg: bytes) -> bytes:
    """Veil even a public card's margin, since a corner of the next card may show there."""
    image = decode_photo(jpeg, tr("the picture")).image
    is_public = Pillow.open(io.BytesIO(jpeg)).info.get("comment") != _NOT_PUBLIC
    return encode_jpeg(veiled_but_for(image, [KEEPSAKE.subject] * is_public), _CARD_QUALITY)


@lru_cache(maxsize=4)  # Every screen may ask for the same one.
def _veiled_clip(mp4: bytes) -> bytes | None:
    """Return the frames that were looked at, veiled, or None if the clip has no note."""
    with av.open(io.BytesIO(mp4), "r") as film:
        if not (note := film.metadata.get("comment")):
            return None
        public = _NOTE.validate_json(zlib.decompress(base64.b64decode(note))) or {0: []}
        frames = (
            Frame(_veiled_frame(picture, public[number]), picture.time)
            for number, picture in enumerate(film.decode(video=0))
            if number in public
        )
        write_film(frames, file := io.BytesIO(), _CLIP_QUALITY - 4)
    return file.getvalue()


def _veiled_frame(picture: av.VideoFrame, outlines: list[list[tuple[int, int]]]) -> Image:
    image = np.asarray(picture.to_ndarray(format="bgr24"), np.uint8)
    return captioned(veiled_but_for(image, map(floats, outlines)), _CAPTION)
