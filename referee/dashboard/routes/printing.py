"""Making a pack from a list of words, and its sheets."""

from fastapi import Response
from pydantic import BaseModel, Field

from referee.dashboard.context import (
    LARGEST_PHOTO,
    TAKES_A_FILE,
    File,
    Here,
    Need,
    gives,
    router_for,
)
from referee.printing import making
from referee.printing.paper import Paper
from referee.printing.word_list import LARGEST_LIST, list_text, read_word_list
from referee.record.home import StoreError
from referee.record.saved_pack import Teaching
from referee.rules.variant import MOST_CARDS

managing = router_for(Need.MANAGE)


class ListText(BaseModel):
    text: str = Field(max_length=LARGEST_LIST)


class ListPreview(BaseModel):
    pairs: list[tuple[str, str]]
    notes: list[str]


class NewPack(ListText):
    name: str
    replaces: str | None = None
    """The saved pack whose list this is, changed."""


@managing.get("/api/lists/starters")
def starters() -> dict[str, str]:
    return making.starters()


@managing.post("/api/lists/file", openapi_extra=TAKES_A_FILE, max_body_size=LARGEST_LIST)
def text_of(file: File) -> ListText:
    """A list's text, from a file as a spreadsheet or an editor saves it."""
    return ListText(text=list_text(file))


@managing.post("/api/lists/preview")
def preview(typed: ListText) -> ListPreview:
    """How a list would be read."""
    found = read_word_list(typed.text)
    return ListPreview(pairs=found.pairs, notes=found.notes)


@managing.put(
    "/api/lists/pictures", status_code=204, openapi_extra=TAKES_A_FILE, max_body_size=LARGEST_PHOTO
)
def add_picture(here: Here, name: str, photo: File) -> None:
    """Hold a picture for the next pack that is made, whose list can name it."""
    with here.reading:
        pictures = {**here.pictures, name: making.card_picture(photo, name)}
    here.pictures = dict([*pictures.items()][-MOST_CARDS:])


@managing.get("/api/packs/list")
def list_of(here: Here, name: str) -> ListText:
    """The list of a pack that was made from one."""
    if (pack := here.app.packs.load(name)).kind is not Teaching.PRINTED:
        raise StoreError(f"“{pack.name}” was taught from real cards, so it has no list")
    return ListText(text=making.list_of(pack))


@managing.post("/api/packs/make", status_code=204)
def make(here: Here, new: NewPack) -> None:
    pack_store, pairs = here.app.packs, read_word_list(new.text).pairs
    earlier = pack_store.to_replace(new.replaces) if new.replaces else None
    pack_store.save(making.made_pack(new.name.strip(), pairs, here.pictures, earlier), new.replaces)
    here.pictures = {}


@managing.get("/api/packs/sheets", response_class=Response, responses=gives("application/pdf"))
def print_sheets(here: Here, name: str, paper: Paper = Paper.A4) -> Response:
    """Give a pack's sheets, to print on both sides and cut."""
    from referee.printing.sheets import sheets  # Its libraries are slow to load.

    data = sheets(here.app.packs.load(name), paper)
    return Response(
        data, media_type="application/pdf", headers={"Content-Disposition": "attachment"}
    )
