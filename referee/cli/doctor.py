"""`cardref cameras` and `cardref doctor`: what this machine has, and whether it will do."""

import tempfile
import time
from contextlib import closing
from itertools import islice, takewhile

import typer

from referee.record.home import StoreError, home
from translation import tr
from vision import InputError

NO_CAMERA = tr(
    "No camera was found. Plug one in, press “Use my phone” on the dashboard, "
    "or see a game refereed with `cardref demo`."
)
_TRIAL_FRAMES = 150


def cameras() -> None:
    """List cameras by name."""
    from vision.sources.camera_list import list_cameras

    print(
        *[f"{camera.number}: {camera.name}" for camera in list_cameras()] or [NO_CAMERA], sep="\n"
    )


def doctor() -> None:
    """Check cameras, models, storage and speed. The status is 1 if play could not go well."""
    checks = {"cameras": _cameras, "models": _models, "storage": _storage, "speed": _speed}
    is_well = True
    for name, check in checks.items():
        try:
            print(f"{name:8} {check()}", flush=True)
        except (InputError, StoreError) as error:
            print(f"{name:8} PROBLEM: {error}", flush=True)
            is_well = False
    raise typer.Exit(0 if is_well else 1)


def _cameras() -> str:
    from vision.sources.camera_list import list_cameras
    from vision.sources.cameras import open_camera

    reports, can_play = [], False
    for camera in list_cameras():
        try:
            with closing(open_camera(camera)) as source:
                frames = [*takewhile(bool, islice(source.frames(), 15))]
        except InputError as error:
            reports.append(str(error))
            continue
        if not (frames and frames[-1] and source.rate):
            reports.append(f"{camera.name} went silent")
            continue
        width, height = frames[-1].pixels.size
        gives = f"{camera.name} gives {width}×{height} at {source.rate:.0f} frames a second"
        reports.append(source.slowness or gives)
        can_play |= not source.slowness
    if reports and not can_play:
        raise InputError("; ".join(reports))
    return "; ".join(reports) or NO_CAMERA


def _models() -> str:
    from referee.play.demos import DEMOS
    from referee.rules import GameKind
    from vision import Eyes
    from vision.sources.video import VideoFile

    demo = DEMOS[GameKind.PELMANISM]
    with closing(VideoFile(demo.film)) as film:
        found = len(Eyes().read_photo(next(film.frames()).image))
    if found != demo.variant.dealt:
        raise InputError(f"they find {found} of the demo's {demo.variant.dealt} cards: reinstall")
    return f"they load, and find the demo's {found} cards"


def _storage() -> str:
    import shutil

    from referee.record.packs import PackStore
    from referee.record.store import Store

    with closing(Store(home())) as store:
        store.games(limit=1)
        troubles = [*store.warnings.values(), *(n.words for n in store.notices.standing())]
    troubles += [str(pack) for pack in PackStore(home()).damaged()]
    if troubles:
        raise StoreError("; ".join(troubles))
    try:
        tempfile.TemporaryFile(dir=home()).close()
    except OSError as error:
        raise StoreError(f"{home()} cannot be written: {error.strerror}") from None
    return f"{home()} can be written, with {shutil.disk_usage(home()).free / 2**30:.1f} GB free"


def _speed() -> str:
    from referee.game.log import Game
    from referee.play.core import Referee
    from referee.play.demos import DEMOS
    from referee.play.pack_loader import PackLoader
    from referee.rules import GameKind
    from vision.sources.video import VideoFile

    demo = DEMOS[GameKind.PELMANISM]
    referee = Referee(Game.start(demo.variant), PackLoader(home()).eyes_for(demo.variant.pack))
    began = time.process_time()  # Other programs may be busy now, and not during play.
    with closing(VideoFile(demo.film)) as film:
        list(referee.follow(islice(film.frames(), _TRIAL_FRAMES)))
    pace = referee.game.time / (time.process_time() - began)
    if pace < 1:
        raise InputError(f"the demo runs at {pace:.0%} of its pace, so frames will be dropped")
    return f"the demo is refereed {pace:.0f} times as fast as it plays"
