"""Saved packs, and teaching a new one."""

from typing import Annotated

from fastapi import Depends, Response
from pydantic import BaseModel, Field

from referee.dashboard.context import (
    TAKES_A_FILE,
    Context,
    Here,
    Need,
    Photo,
    gives,
    router_for,
    upload,
)
from referee.play.teaching import Draft
from referee.record.home import StoreError
from referee.record.packs import LARGEST_PACK, Teaching
from referee.rules import IllegalMoveError, Pack
from referee.rules.packs import parse_ranks
from vision.sources.photos import decode_photo

managing = router_for(Need.MANAGE)


class NewDraft(BaseModel):
    kind: Teaching
    ranks: str = "A-K"
    decks: int = Field(1, ge=1, le=4)


class DraftCardView(BaseModel):
    id: int
    label: str
    sure: bool


class DraftView(BaseModel):
    kind: Teaching
    cards: list[DraftCardView]
    audit: list[str]


class Correction(BaseModel):
    label: str | None


class Name(BaseModel):
    name: str


@managing.post("/api/packs", openapi_extra=TAKES_A_FILE)
def import_pack(here: Here, file: Annotated[bytes, Depends(upload(LARGEST_PACK))]) -> Name:
    return Name(name=here.evening.equipment.shelf.add(file).name)


@managing.get("/api/packs", response_class=Response, responses=gives("application/zip"))
def export_pack(here: Here, name: str) -> Response:
    saved_as = {"Content-Disposition": "attachment"}
    data = here.evening.equipment.shelf.load(name).to_bytes()
    return Response(data, media_type="application/zip", headers=saved_as)


@managing.delete("/api/packs", status_code=204)
def delete_pack(here: Here, name: str) -> None:
    here.evening.equipment.shelf.delete(name)


def _draft(here: Context) -> Draft:
    if here.draft is None:
        raise IllegalMoveError("no pack is being taught")
    return here.draft


def _view(draft: Draft) -> DraftView:
    cards = [DraftCardView(id=n, label=c.label, sure=c.sure) for n, c in draft.cards.items()]
    return DraftView(kind=draft.kind, cards=cards, audit=draft.audit() if cards else [])


@managing.get("/api/draft")
def draft(here: Here) -> DraftView | None:
    return _view(here.draft) if here.draft else None


@managing.put("/api/draft")
def begin_draft(here: Here, new: NewDraft) -> DraftView:
    """Begin teaching a pack, in place of any that was begun."""
    here.draft = Draft(new.kind, Pack.standard(parse_ranks(new.ranks), decks=new.decks))
    return _view(here.draft)


@managing.post("/api/draft/lots", openapi_extra=TAKES_A_FILE)
def add_lot(here: Here, photo: Photo) -> DraftView:
    """Add the cards in a photo or, with no body, those that the camera sees."""
    evening, draft = here.evening, _draft(here)
    if not photo and evening.sitting and not evening.sitting.game.state.finished:
        raise IllegalMoveError("the camera is watching a game: leave it first, or send a photo")
    with here.reading:
        image = decode_photo(photo, "the file").image if photo else evening.picture()
        draft.add_lot(image, evening.equipment.eyes)
    return _view(draft)


@managing.get("/api/draft/cards/{number}", response_class=Response, responses=gives("image/jpeg"))
def draft_card(here: Here, number: int) -> Response:
    return Response(_draft(here).card(number).jpeg, media_type="image/jpeg")


@managing.put("/api/draft/cards/{number}")
def correct_card(here: Here, number: int, correction: Correction) -> DraftView:
    """A null label takes the card out."""
    _draft(here).correct(number, correction.label)
    return _view(_draft(here))


@managing.post("/api/draft/save", status_code=204)
def save_draft(here: Here, named: Name) -> None:
    shelf, pack = here.evening.equipment.shelf, _draft(here).pack(named.name.strip())
    if shelf.holds(pack.name):
        raise StoreError(f"another pack is called “{pack.name}”: choose another name, or delete it")
    shelf.save(pack)
    here.draft = None
