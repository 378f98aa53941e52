"""A film that has been handed over: setting its game up, and having it refereed."""

from fastapi import Response
from pydantic import BaseModel

from referee.dashboard.context import Here, Need, gives, router_for
from referee.dashboard.routes import film_uploads
from referee.play.overlay import Overlay
from referee.play.proposal import Proposal
from referee.rules import PackKind, Variant
from vision.sources.frame import Frame

sending, managing = film_uploads.sending, router_for(Need.MANAGE)


class FilmGame(BaseModel):
    variant: Variant
    keep: bool = False
    """Keep the film with its game, instead of deleting it."""


@managing.delete("/api/film", status_code=204)
def dismiss(here: Here) -> None:
    """Cancel it, which leaves nothing behind. If it is over, its game stays in history."""
    here.app.films.dismiss()


@managing.get("/api/film/picture", response_class=Response, responses=gives("image/jpeg"))
def picture(here: Here) -> Response:
    preview = Overlay(Frame(here.app.films.under_way().picture(), 0)).preview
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
