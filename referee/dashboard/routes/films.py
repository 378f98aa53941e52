"""A film that is handed over: sending it, setting its game up, and having it refereed."""

import asyncio
import sys
from typing import Annotated

from fastapi import Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from referee.dashboard.context import TAKES_A_FILE, Here, Need, gives, router_for
from referee.play.film_job import FilmView
from referee.play.overlay import Overlay
from referee.play.proposal import Proposal
from referee.rules import PackKind, Variant
from vision import InputError
from vision.sources.frame import Frame

_LONGEST_SILENCE = 60.0

sending, managing = router_for(Need.SEND), router_for(Need.MANAGE)


class FilmGame(BaseModel):
    variant: Variant
    keep: bool = False
    """Keep the film with its game, instead of deleting it."""


@sending.get("/api/film/room", status_code=204)
def room(here: Here, size: Annotated[int, Query(ge=0)]) -> None:
    """Refuse a film of this size in advance, since a browser hears no refusal as it sends."""
    here.app.films.check_room(size)


@sending.put("/api/film", openapi_extra=TAKES_A_FILE, max_body_size=sys.maxsize)
async def send(
    here: Here,
    request: Request,
    content_length: Annotated[int, Header(ge=0, include_in_schema=False)],
    name: Annotated[str, Query(min_length=1, max_length=255)] = "the film",
) -> FilmView:
    """Take a film. The body is the file, which goes straight to the disk."""
    job = await run_in_threadpool(here.app.films.expect, name, content_length)
    try:
        async with asyncio.timeout(_LONGEST_SILENCE) as silence:
            async for chunk in request.stream():
                await run_in_threadpool(job.write, chunk)
                silence.reschedule(asyncio.get_running_loop().time() + _LONGEST_SILENCE)
    except (ClientDisconnect, TimeoutError):
        trouble = "the film stopped coming before its end, and nothing of it was kept"
        await run_in_threadpool(job.cancel, trouble)
        raise InputError(trouble) from None
    await run_in_threadpool(job.received)
    return job.view


@managing.delete("/api/film", status_code=204)
def dismiss(here: Here) -> None:
    """Cancel it, which leaves nothing behind. If it is over, its game stays in history."""
    here.app.films.dismiss()


@managing.get("/api/film/picture", response_class=Response, responses=gives("image/jpeg"))
def picture(here: Here) -> Response:
    preview = Overlay(Frame(here.app.films.under_way().picture(), 0)).preview()
    return Response(preview, media_type="image/jpeg")


@managing.get("/api/film/proposal")
def proposal(here: Here, pack: PackKind = PackKind.STANDARD) -> Proposal:
    """Suggest a set-up from the film's opening turns of Pelmanism. It takes some seconds."""
    return here.app.films.under_way().proposal(pack)


@managing.post("/api/film/game", status_code=204)
def start(here: Here, game: FilmGame) -> None:
    """Referee it. The table's view has its progress, and at the end the id of its game."""
    app = here.app
    app.films.under_way().start(game.variant, game.keep, app.settings.preferences.keep_evidence)
