"""Stored games: lists, replays, evidence, export and import."""

from typing import Annotated

from fastapi import Depends, HTTPException, Path, Query, Request, Response
from pydantic import BaseModel

from referee.dashboard.context import TAKES_A_FILE, Context, Here, Need, gives, router_for, upload
from referee.game.calls import Call
from referee.game.fold import fold
from referee.game.log import Game
from referee.game.view import CallView, GameView, call_view, game_view, is_secret
from referee.play.sitting import Sitting
from referee.record.evidence import Exhibit
from referee.record.exchange import Format, export_game, import_game
from referee.record.game_file import LARGEST_IMPORT
from referee.record.summary import PlayerRecord, StoredGame, player_records
from referee.rules import IllegalMoveError

PAGE = 20
_MEDIA = {Format.JSON: "application/json", Format.CSV: "text/csv", Format.HTML: "text/html"}

watching, managing = router_for(Need.WATCH), router_for(Need.MANAGE)
GameId = Annotated[str, Path(pattern="^[0-9a-f]{12}$")]


class Imported(BaseModel):
    id: str


def _live(here: Context, game_id: str) -> Sitting | None:
    sitting = here.evening.sitting
    return sitting if sitting and sitting.id == game_id else None


def _game(here: Context, request: Request, game_id: str) -> Game:
    if sitting := _live(here, game_id):
        return sitting.game
    if not Need.MANAGE.is_met(request):
        raise HTTPException(403, "only the host can open past games")
    return here.evening.store.read(game_id)


def _call(here: Context, game: Game, game_id: str, call_id: int) -> tuple[Call, bool]:
    """The call, and whether it is still hidden from somebody who asks for it."""
    state, sitting = game.state, _live(here, game_id)
    if (call := state.calls.get(call_id)) is None:
        raise HTTPException(404, f"there is no call number {call_id}")
    hidden = sitting.hides(call) if sitting else is_secret(state, call)
    return call, hidden and call.id not in state.spoiled


@managing.get("/api/games")
def games(here: Here, page: Annotated[int, Query(ge=0, le=10**6)] = 0) -> list[StoredGame]:
    """Twenty at a time, the newest first."""
    return here.evening.store.games(page * PAGE, PAGE)


@managing.get("/api/players")
def players(here: Here) -> list[PlayerRecord]:
    return player_records(reversed(here.evening.store.games()))


@managing.post("/api/games", openapi_extra=TAKES_A_FILE)
def import_(here: Here, file: Annotated[bytes, Depends(upload(LARGEST_IMPORT))]) -> Imported:
    return Imported(id=import_game(here.evening.store, file))


@managing.get("/api/games/{game_id}")
def replay(
    here: Here,
    request: Request,
    game_id: GameId,
    entries: Annotated[int | None, Query(ge=1)] = None,
) -> GameView:
    """The game as it stood after so many entries of its log, or as it stands."""
    game = _game(here, request, game_id)
    log, now = game.entries[:entries], game.state

    def hides(call: Call) -> bool:
        return call.id not in now.calls or is_secret(now, now.calls[call.id])

    return game_view(game_id, fold(game.variant, log), len(log), hides)


@managing.delete("/api/games/{game_id}", status_code=204)
def delete(here: Here, game_id: GameId) -> None:
    """Its pictures and clips go with it."""
    here.evening.store.delete(game_id)


@managing.get(
    "/api/games/{game_id}/export/{form}", response_class=Response, responses=gives(*_MEDIA.values())
)
def export(here: Here, request: Request, game_id: GameId, form: Format) -> Response:
    played = _game(here, request, game_id).state.round
    if not played.over and (_live(here, game_id) or played.shown.keys() - {"recount"}):
        raise IllegalMoveError("the round is not over, and an export would give its cards away")
    sitting = _live(here, game_id)
    data = export_game(sitting.store if sitting else here.evening.store, game_id, form)
    saved_as = {"Content-Disposition": f'attachment; filename="game-{game_id}.{form}"'}
    return Response(data, media_type=_MEDIA[form], headers=saved_as)


@watching.get("/api/games/{game_id}/calls/{call_id}")
def call(here: Here, request: Request, game_id: GameId, call_id: int) -> CallView:
    """One call. A hidden one is given in full once a `spoil` tap has put that on record."""
    game = _game(here, request, game_id)
    return call_view(game.state, *_call(here, game, game_id, call_id))


@watching.get(
    "/api/games/{game_id}/calls/{call_id}/{exhibit}",
    response_class=Response,
    responses=gives("image/jpeg", "video/mp4"),
)
def exhibit(
    here: Here, request: Request, game_id: GameId, call_id: int, exhibit: Exhibit
) -> Response:
    _, hidden = _call(here, _game(here, request, game_id), game_id, call_id)
    if hidden:
        raise IllegalMoveError("those cards are still in play")
    if sitting := _live(here, game_id):
        data = sitting.exhibit(call_id, exhibit)
    else:
        data = here.evening.store.evidence.read(game_id, call_id, exhibit)
    if data is None:
        raise HTTPException(404, "that was not kept, or is not ready yet")
    return Response(data, media_type="video/mp4" if exhibit is Exhibit.CLIP else "image/jpeg")
