"""Players from game to game: their groups, their names, and their progress with a pack."""

from typing import Annotated

from fastapi import Body, Response
from pydantic import BaseModel

from referee.dashboard.context import Here, Need, gives, router_for
from referee.record.names import rename_player
from referee.record.progress import Progress, mark_book, progress
from referee.rules import UnplayableError
from referee.rules.seats import check_name, check_names
from referee.rules.variant import MOST_IN_A_TEAM

MOST_GROUPS = 50

managing = router_for(Need.MANAGE)


class Renaming(BaseModel):
    old: str
    new: str


@managing.put("/api/groups", status_code=204)
def save_group(
    here: Here,
    name: str,
    members: Annotated[list[str], Body(min_length=1, max_length=MOST_IN_A_TEAM)],
) -> None:
    """A class or a family. Set-up lists them."""
    check_name(name, "a group")
    check_names(members, "member")
    if len(groups := here.app.settings.groups | {name: members}) > MOST_GROUPS:
        raise UnplayableError(f"at most {MOST_GROUPS} groups can be kept: delete one first")
    here.app.remember(groups=groups)


@managing.delete("/api/groups", status_code=204)
def delete_group(here: Here, name: str) -> None:
    """Its members' games stay."""
    groups = here.app.settings.groups
    here.app.remember(groups={other: groups[other] for other in groups if other != name})


@managing.post("/api/players/rename")
def rename(here: Here, names: Renaming) -> int:
    """In all of history, and in the groups. To a name that has played, it merges the two."""
    app, old, new = here.app, names.old, names.new.strip()
    games = rename_player(app.store, old, new)
    app.remember(**app.settings.renaming(old, new))
    return games


def _progress(here: Here, pack: str) -> Progress:
    app, live_game = here.app, here.app.live_game
    return progress(
        app.store, app.pack_loader.pack_store.load(pack), live_game.id if live_game else None
    )


@managing.get("/api/progress")
def pack_progress(here: Here, pack: str) -> Progress:
    return _progress(here, pack)


@managing.get("/api/progress/csv", response_class=Response, responses=gives("text/csv"))
def progress_csv(here: Here, pack: str) -> Response:
    saved_as = {"Content-Disposition": 'attachment; filename="progress.csv"'}
    return Response(mark_book(_progress(here, pack)), media_type="text/csv", headers=saved_as)
