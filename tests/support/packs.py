"""Small saved packs."""

from datasets.films.stills import laid_out
from referee.record.packs import PackStore
from referee.record.saved_pack import SavedPack, Teaching
from referee.rules import Variant
from tests.support.films import plain_style
from tests.support.games import faces
from vision import Eyes
from vision.crops import KEEPSAKE
from vision.sources.photos import encode_jpeg


def keepsakes(art, cards):
    """A JPEG of each card, as evidence and packs keep them."""
    image = laid_out(art, 1, Variant(), plain_style(art), faces(cards)).image
    outlines = {sighting.face: sighting.outline for sighting in Eyes().read_photo(image)}
    return [encode_jpeg(KEEPSAKE.cut(image, outlines[card])) for card in cards.split()]


def save_deck(home, art, name):
    PackStore(home).save(SavedPack(name, Teaching.DECK, (("AS", *keepsakes(art, "AS")),)))


def files_of(home):
    return {path: path.is_file() and path.read_bytes() for path in (home / "packs").rglob("*")}
