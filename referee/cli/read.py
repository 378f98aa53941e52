"""`cardref read`: name the cards in photos."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli.files import expand_wildcards
from referee.cli.options import Json, PackName, Weights, pack_settings
from referee.cli.output import BAD_INPUT, complain, print_json, progress
from referee.record.home import home
from vision import InputError

if TYPE_CHECKING:
    from vision.pictures.album import Album
    from vision.reading.sighting import Sighting
    from vision.sources.photos import Photo


def read(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", show_default=False)],
    pack: PackName = None,
    as_json: Json = False,
    draw: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save copies with outlines drawn.")
    ] = None,
    weights: Weights = None,
) -> None:
    """Name the cards in photos."""
    photos, failed = [path for name in photos for path in expand_wildcards(name)], False
    for name, result in zip(photos, _results(photos, pack, weights), strict=True):
        if isinstance(result, InputError):
            failed = True
            complain(str(result))
            if as_json:
                print_json({"file": name, "cards": [], "error": str(result)})
            continue
        photo, sightings = result
        if as_json:
            print_json({"file": name, "cards": [_record(s, photo.scale) for s in sightings]})
        else:
            print(f"{name}: {' '.join(s.label for s in sightings) or 'no cards'}", flush=True)
        if draw:
            _save_drawing(draw, Path(name), photo, sightings)
    raise typer.Exit(BAD_INPUT if failed else 0)


def _read_together(album: "Album", photos: Sequence[str]) -> dict[str, list["Sighting"]]:
    """Read the photos of one table of pictures, each in the light of all the rest."""
    from vision.sources.photos import load_photo

    studied, read = {}, {}
    with progress("Learning the pictures", 2 * len(photos)) as show:
        for done, name in enumerate(photos, 1):
            with suppress(InputError):  # It is named when its turn comes to be printed.
                studied[name] = album.study(load_photo(Path(name)).image)
            show(done)
        for done, (name, looks) in enumerate(studied.items(), len(photos) + 1):
            read[name] = album.read(load_photo(Path(name)).image, looks)
            show(done)
    return {name: [*map(album.with_hindsight, sightings)] for name, sightings in read.items()}


def _results(
    photos: Sequence[str], pack: str | None, weights: Path | None
) -> Iterator["tuple[Photo, list[Sighting]] | InputError"]:
    from referee.play.pack_loader import PackLoader
    from vision.pictures.album import Album
    from vision.pictures.picture_eyes import PictureEyes
    from vision.sources.photos import load_photo

    settings = pack_settings(pack)
    eyes = PackLoader(home(), weights).eyes_for(settings["pack"], settings.get("saved_pack"))
    album = Album(eyes) if isinstance(eyes, PictureEyes) else None
    read = _read_together(album, photos) if album else {}
    with progress("Reading", len(photos)) as show:
        for done, name in enumerate(photos, 1):
            try:
                photo = load_photo(Path(name))
            except InputError as error:
                yield error
            else:
                yield photo, read[name] if album else eyes.eyes.read_photo(photo.image)
            show(done)


def _record(sighting: "Sighting", scale: float) -> dict[str, object]:
    return {
        "card": sighting.face,
        "sure": sighting.sure,
        "confidence": round(sighting.confidence, 4),
        "corners": [[round(x * scale), round(y * scale)] for x, y in sighting.outline.tolist()],
    }


def _save_drawing(folder: Path, source: Path, photo: "Photo", sightings: list["Sighting"]) -> None:
    from itertools import count

    from vision.drawing import labelled
    from vision.sources.photos import encode_jpeg

    # Never over a file that is there: it may be the photo itself, or another of the same name.
    paths = (folder / f"{source.stem}{f'-{n}' if n > 1 else ''}.jpg" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for path in paths if not path.exists())
        path.write_bytes(encode_jpeg(labelled(photo.image, sightings)))
    except OSError as error:
        raise InputError(f"drawings cannot be saved in {folder}: {error.strerror}") from None
