"""`cardref track`: what lies on the table whenever it changes, with no game."""

from collections import Counter
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from referee.cli.options import Json, PackName, SourceName, Weights, pack_settings
from referee.cli.output import print_json
from referee.cli.watch import frames_of
from referee.record.home import home
from vision.faces import SURE

if TYPE_CHECKING:
    from vision.observation import Observation, Place


def _is_sure(place: "Place") -> bool:
    return place.reading[place.face] >= SURE


def _cards(table: "Observation") -> list[dict[str, object]]:
    return [
        {
            "id": place.id,
            "card": place.face,
            "sure": _is_sure(place),
            "covered": place.covered,
            "corners": [[round(x), round(y)] for x, y in table.in_picture(place).corners],
        }
        for place in table.places
        if not place.is_bare
    ]


def _words(table: "Observation") -> str:
    names = Counter(p.face + "?" * (not _is_sure(p)) for p in table.places if not p.is_bare)
    listed = ", ".join(name + f" ×{count}" * (count > 1) for name, count in sorted(names.items()))
    minutes, seconds = divmod(int(table.time), 60)
    return f"{minutes:3}:{seconds:02}  {listed or 'no cards'}"


def track(
    source: SourceName, pack: PackName = None, as_json: Json = False, weights: Weights = None
) -> None:
    """Say what lies on the table whenever it changes, with no game."""
    from referee.play.pack_loader import PackLoader
    from vision.sources import open_source
    from vision.tracking.tracker import Tracker

    settings, said = pack_settings(pack), set[tuple[int, str, bool]]()
    with closing(open_source(source)) as opened, suppress(KeyboardInterrupt):
        eyes = PackLoader(home(), weights).eyes_for(settings["pack"], settings.get("saved_pack"))
        tracker = Tracker(eyes)
        for frame in frames_of(opened):
            for table in tracker.see(frame)[-1:]:
                lying = {(p.id, p.face, _is_sure(p)) for p in table.places if not p.is_bare}
                if lying != said and as_json:
                    print_json({"time": round(table.time, 3), "cards": _cards(table)})
                elif lying != said:
                    print(_words(table), flush=True)
                said = lying
