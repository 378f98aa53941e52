"""Watching: the state of the table, its streams, and the live picture."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated
from zlib import crc32

from fastapi import Depends, Header, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse
from pydantic import BaseModel, ConfigDict

from referee.dashboard.call_events import CallEvents
from referee.dashboard.context import Here, Need, RouteContext, gives, router_for
from referee.game.view import GameView
from referee.play.film_job import FilmView
from referee.play.table_drawing import TableDrawing
from referee.record.emblems import Emblem, emblems_for
from referee.record.notices import Notice
from referee.rules import MatchRule, PackKind, Side
from translation import tr

MOST_STREAMS = 32
_HEARTBEAT = 4.0

watching = router_for(Need.WATCH)
Recent = Annotated[
    int | None,
    Query(ge=0, le=1000, description="Only the last so many calls, and those the view refers to."),
]
Held = Annotated[str, Header(description="The `ETag` of the picture that the page has already.")]


class DealView(BaseModel):
    counted: int
    expected: int | None


class PairRule(BaseModel):
    """The fields of a variant that “Is this a pair?” goes by."""

    model_config = ConfigDict(from_attributes=True)

    match: MatchRule
    pack: PackKind
    names: dict[str, str]
    pictures: tuple[str, ...]


class TableView(BaseModel):
    status: str
    """What the referee is doing, in a few words."""
    camera: str | None
    has_picture: bool
    advice: str | None
    """What the players should do, while the referee cannot see the game."""
    deal: DealView | None
    """The cards that lie face down, until the first flip of a round of Pelmanism."""
    drawing: TableDrawing | None
    """The table from straight above, once there are cards on it."""
    seats: dict[str, Side]
    """Each player's side of it, clockwise from the left."""
    awaits_a_remedy: bool
    """The cards of the last foul have still to be put back."""
    prompt: str | None
    """What the robot asks for, or a hint. Its cards are marked in `drawing`."""
    seconds_to_study: int | None
    best: int | None
    """For one player, their fewest turns in an earlier game of this size and rule."""
    is_demo: bool
    emblems: dict[str, Emblem]
    warnings: list[str]
    notices: list[Notice]
    """For the host, what was found damaged or was restored, until each is dismissed."""
    paused: bool
    may_answer: bool
    may_rule: bool
    may_manage: bool
    may_send_film: bool
    film: FilmView | None
    """The film that was handed over. Only devices that may send one are told of it."""
    game: GameView | None
    pair_rule: PairRule | None
    """Between games, the cards and the rule that set-up shows."""


def _pairs_in(game: GameView) -> int:
    return game.variant.rounds * (game.pairs_made + (game.pairs_left or (0, 0))[1])


@watching.get("/api/table")
def table(here: Here, request: Request, recent: Recent = None) -> TableView:
    """Return the public view of the table and its game."""
    app, live_game = here.app, here.app.live_game
    game, deal = (live_game.view(recent), live_game.deal) if live_game else (None, None)
    advice = live_game.visibility.advice if live_game and app.cameras.has_picture else None
    prompt = live_game.prompt if live_game and app.cameras.has_picture else None
    names = [player.name for player in game.players] if game else []
    may_send_film, job = Need.SEND.is_met(request), app.films.job
    may_manage = Need.MANAGE.is_met(request)
    return TableView(
        status=app.status,
        camera=app.cameras.name,
        has_picture=app.cameras.has_picture,
        advice=tr(advice.value) if advice and game and not game.finished else None,
        deal=DealView(counted=deal[0], expected=deal[1] or None) if deal else None,
        drawing=live_game.drawing if live_game and app.cameras.has_picture else None,
        seats=live_game.seats if live_game else {},
        awaits_a_remedy=bool(live_game and live_game.awaits_a_remedy),
        prompt=prompt and str(prompt),
        seconds_to_study=live_game.seconds_to_study if live_game else None,
        best=live_game.bests.get(_pairs_in(game)) if live_game and game else None,
        is_demo=app.is_demo,
        emblems=emblems_for(names, app.settings.emblems),
        warnings=app.warnings,
        notices=app.store.notices.standing() if may_manage else [],
        paused=bool(live_game and live_game.on_break == "pause"),
        may_answer=Need.ANSWER.is_met(request),
        may_rule=Need.RULE.is_met(request),
        may_manage=may_manage,
        may_send_film=may_send_film,
        film=job.view if job and may_send_film else None,
        game=game,
        pair_rule=None if game else PairRule.model_validate(app.variant_in_force),
    )


async def _changes(here: RouteContext, request: Request) -> AsyncIterator[None]:
    """Yield at once, at each change and every few seconds. A slow client skips some changes."""
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(changed.set)

    here.app.listeners.add(wake)
    try:
        while not here.closing and Need.WATCH.is_met(request):
            changed.clear()
            yield
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _HEARTBEAT)
    finally:
        here.app.listeners.discard(wake)


async def _count_stream(here: Here) -> AsyncIterator[None]:
    """Count a stream for as long as it is open, and refuse one that is past the limit."""
    with here.counting_streams:
        if here.streams >= MOST_STREAMS:
            reason = tr(
                "{most} screens are watching already, which is the limit", most=MOST_STREAMS
            )
            raise HTTPException(429, reason)
        here.streams += 1
    try:
        yield
    finally:
        with here.counting_streams:
            here.streams -= 1


_COUNTED = [Depends(_count_stream)]


@watching.get("/api/table/stream", response_class=EventSourceResponse, dependencies=_COUNTED)
async def table_stream(
    here: Here, request: Request, recent: Recent = None
) -> AsyncIterator[TableView]:
    """Send the whole view at each change, and every few seconds."""
    async for _ in _changes(here, request):
        yield await run_in_threadpool(table, here, request, recent)


@watching.get(
    "/api/calls/stream",
    response_class=Response,
    responses=gives("text/event-stream"),
    dependencies=_COUNTED,
)
async def call_stream(
    here: Here, request: Request, last_event_id: Annotated[str, Header(max_length=64)] = ""
) -> Response:
    """Send the game's calls, rounds and result so far, and then each that is new or changed."""

    # FastAPI would write `id` after `data`, and the manual's listener reads it before.
    async def lines() -> AsyncIterator[str]:
        listener = CallEvents(last_event_id)
        async for _ in _changes(here, request):
            live_game = here.app.live_game
            news = await run_in_threadpool(listener.news, live_game) if live_game else ()
            for kind, event_id, data in news:
                yield f"event: {kind}\nid: {event_id}\ndata: {data.model_dump_json()}\n\n"
            yield ": still here\n\n"

    return EventSourceResponse(lines())


def _unless_held(jpeg: bytes, held: str) -> Response:
    headers = {"ETag": f'"{crc32(jpeg):x}"'}
    if held == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(jpeg, headers=headers, media_type="image/jpeg")


_LIVE_PICTURE = gives("image/jpeg") | {304: {"description": "It is the picture that is held."}}


@watching.get("/api/picture", response_class=Response, responses=_LIVE_PICTURE)
def picture(here: Here, if_none_match: Held = "") -> Response:
    """Return the live picture, with outlines. It is encoded only when it is asked for."""
    if (overlay := here.app.overlay()) is None:
        raise HTTPException(404, tr("there is no picture from a camera"))
    return _unless_held(overlay.preview, if_none_match)


@watching.get("/api/table/picture", response_class=Response, responses=_LIVE_PICTURE)
def straightened_picture(here: Here, if_none_match: Held = "") -> Response:
    """Return the live picture of what the view's `drawing` shows, from straight above."""
    live_game = here.app.live_game
    if live_game is None or (jpeg := live_game.straightened_picture()) is None:
        raise HTTPException(404, tr("no cards are in view"))
    return _unless_held(jpeg, if_none_match)


@watching.get("/api/table/cards/{place}", response_class=Response, responses=gives("image/jpeg"))
def card_picture(here: Here, place: int) -> Response:
    """Return a card of the view's `drawing`, for as long as it is face up and in plain view."""
    if (jpeg := (overlay := here.app.overlay()) and overlay.card(place)) is None:
        raise HTTPException(404, tr("that card is not face up"))
    return Response(jpeg, media_type="image/jpeg")
