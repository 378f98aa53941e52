"""Setting up: cameras, advice on the picture, the variant and preferences."""

from fastapi import Response
from pydantic import BaseModel

from referee.dashboard.context import Here, Need, router_for
from referee.dashboard.revisions import REVISION, BasedOnPreferences
from referee.play.cameras import PHONE
from referee.record.packs import Teaching
from referee.record.settings import Preferences
from referee.record.summary import StoredGame
from referee.rules import Variant
from referee.rules.guidance import preparation
from referee.rules.words import counted
from vision.advice import advise, most_cards
from vision.sources.camera_list import list_cameras

managing = router_for(Need.MANAGE)


class PackListing(BaseModel):
    name: str
    kind: Teaching
    cards: int


class Setup(BaseModel):
    variant: Variant | None
    """The last one played."""
    preferences: Preferences
    revision: str
    """Of the preferences."""
    cameras: list[str]
    packs: list[PackListing]
    unfinished: StoredGame | None


class CameraChoice(BaseModel):
    name: str


class PictureAdvice(BaseModel):
    problems: list[str]
    most_cards: int
    """The largest pack that this camera can resolve."""


@managing.get("/api/setup")
def setup(here: Here) -> Setup:
    evening, preferences = here.evening, here.evening.settings.preferences
    return Setup(
        variant=evening.settings.variant,
        preferences=preferences,
        revision=preferences.revision,
        cameras=[camera.name for camera in list_cameras()] + [PHONE] * bool(here.lan),
        packs=[
            PackListing(name=pack.name, kind=pack.kind, cards=len(pack.cards))
            for pack in evening.equipment.shelf.packs()
        ],
        unfinished=evening.store.unfinished(),
    )


@managing.put("/api/setup/camera", status_code=204)
def choose_camera(here: Here, choice: CameraChoice) -> None:
    here.evening.cameras.choose(choice.name)
    here.evening.remember(camera=choice.name)


@managing.put("/api/setup/preferences", status_code=204)
def set_preferences(
    here: Here, preferences: Preferences, response: Response, based_on: BasedOnPreferences = None
) -> None:
    here.evening.prefer(preferences, based_on)
    response.headers[REVISION] = preferences.revision


@managing.post("/api/setup/preparation")
def prepare(here: Here, variant: Variant) -> list[str]:
    """How to make the pack ready. A variant that cannot be played is refused, with the reason."""
    steps, frame = preparation(variant), here.evening.cameras.frame
    if frame and not variant.is_old_maid and variant.dealt > (most := most_cards(frame.image)):
        steps.append(f"This camera can resolve about {counted(most, 'card')}: use a smaller pack.")
    return steps


@managing.get("/api/setup/advice")
def advice(here: Here) -> PictureAdvice:
    evening, image = here.evening, here.evening.picture()
    with here.reading:
        problems = advise(image, evening.equipment.eyes, evening.settings.preferences.area)
    return PictureAdvice(problems=[item.value for item in problems], most_cards=most_cards(image))
