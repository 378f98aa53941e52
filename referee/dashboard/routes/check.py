"""“Is this a pair?”: from two named cards, a photo, or the camera."""

from pydantic import BaseModel

from referee.dashboard.context import TAKES_A_FILE, Context, Here, Need, Photo, router_for
from referee.game.dispute import Opinion, opinion_on
from referee.game.entries import FaceCode
from referee.play.sitting import Break
from referee.rules import IllegalMoveError, MatchRule, Variant
from vision.geometry import Image
from vision.pictures.album import faces_in
from vision.sources.photos import decode_photo

watching, ruling = router_for(Need.WATCH), router_for(Need.RULE)


class TwoNamedCards(BaseModel):
    cards: tuple[FaceCode, FaceCode]


def _variant(here: Context) -> Variant:
    sitting = here.evening.sitting
    return sitting.game.variant if sitting else here.evening.settings.variant or Variant()


def _opinion(here: Context, image: Image, rule: MatchRule | None) -> Opinion:
    variant, sitting = _variant(here), here.evening.sitting
    with here.reading:
        if sitting:
            eyes = sitting.eyes.borrowed()
        else:
            eyes = here.evening.equipment.eyes_for(variant.pack, variant.saved_pack)
        sightings = faces_in(image, eyes)
    rule = variant.rule if variant.has_pictures else rule or variant.rule
    return opinion_on([sighting.reading for sighting in sightings], rule)


@watching.post("/api/check/cards")
def check_cards(here: Here, named: TwoNamedCards, rule: MatchRule | None = None) -> Opinion:
    """Under `rule`, or else the game's."""
    return opinion_on([{card: 1.0} for card in named.cards], rule or _variant(here).rule)


@watching.post("/api/check/photo", openapi_extra=TAKES_A_FILE)
def check_photo(here: Here, photo: Photo, rule: MatchRule | None = None) -> Opinion:
    with here.reading:
        image = decode_photo(photo, "the file").image
    return _opinion(here, image, rule)


@ruling.post("/api/check/camera")
def check_camera(here: Here, rule: MatchRule | None = None) -> Opinion:
    """Reads what is in view now. In a game, ask the referee to look away first."""
    sitting = here.evening.sitting
    if sitting and sitting.has_held_cards and sitting.on_break is not Break.QUESTION:
        raise IllegalMoveError("the camera is watching the game, and may be seeing secret cards")
    return _opinion(here, here.evening.picture(), rule)
