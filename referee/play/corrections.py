"""Learning the cards that rulings have put right, for just as long as those rulings stand."""

import threading
from collections.abc import Callable
from contextlib import suppress

from referee.game.log import Game
from referee.record.evidence import Exhibit
from referee.record.home import StoreError
from referee.record.packs import Correction, PackStore
from vision import InputError
from vision.faces import FACES
from vision.reading.pack_eyes import PackEyes
from vision.sources.photos import decode_photo

_CARDS = Exhibit.FIRST_CARD, Exhibit.SECOND_CARD


class Corrections:
    """Keeps a game's eyes, and its saved pack, in step with its log."""

    def __init__(
        self,
        game_id: str,
        game: Game,
        eyes: PackEyes,
        pack_store: PackStore,
        exhibit: Callable[[int, Exhibit], bytes | None],
    ) -> None:
        """`eyes` must not have been taught any correction of this game."""
        self._game_id, self._game, self._pack_store, self._exhibit = (
            game_id,
            game,
            pack_store,
            exhibit,
        )
        self._eyes = eyes
        self._pack = game.variant.pack_id
        self._pictures = pack_store.corrections(self._pack, game_id) if self._pack else {}
        self._saved: set[Correction] | None = set(self._pictures)
        self._taught: set[Correction] = set()
        self._lock = threading.Lock()

    def follow(self) -> None:
        if self._game.variant.has_pictures:
            return
        with self._lock:
            standing = self._standing()
            if standing.keys() != self._taught:
                examples = []
                for correction, jpeg in standing.items():
                    with suppress(InputError):  # A power cut can leave half a picture.
                        examples.append((correction.face, decode_photo(jpeg, "a card").image))
                self._eyes.teach("rulings", examples)
                self._taught = set(standing)
            if self._pack and standing.keys() != self._saved:
                self._saved = None
                with suppress(StoreError):  # The ruling stands, and the next tap tries again.
                    self._pack_store.set_corrections(self._pack, self._game_id, standing)
                    self._saved = set(standing)

    def _standing(self) -> dict[Correction, bytes]:
        standing = {}
        for call in (call for played in self._game.state.rounds for call in played.corrected):
            for position, face in enumerate(call.corrected):
                if face and face in FACES:
                    key = Correction(call.id, position, face)
                    if jpeg := self._pictures.get(key) or self._exhibit(call.id, _CARDS[position]):
                        standing[key] = self._pictures[key] = jpeg
        return standing
