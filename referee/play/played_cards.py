"""Learning a deck from one round of a game, to read it better in the next."""

from referee.game.log import Game
from referee.umpire import Umpire
from referee.umpire.events import showing_id
from vision.faces import FACES
from vision.reading.pack_eyes import PackEyes
from vision.sources.photos import decode_photo
from vision.tracking.tracker import Tracker

_WHOLE = 0.85
TRUST = 0.22
"""Play can settle a card wrongly, and its slip must not then be read as sure."""


class PlayedCards:
    """Each card of a sure pair is an example, whether it was read so or play has settled it.

    They are taught when their round is over: the table is then idle, and no face is left out to
    be mistaken for one that was taught. Within a round, a card is known by its place.
    """

    def __init__(self, game: Game, eyes: PackEyes) -> None:
        self._game, self._eyes = game, eyes
        self._pictures: dict[tuple[int, int], bytes] = {}
        """As JPEGs, by call and position in it."""
        self._taught: dict[str, tuple[int, int]] = {}
        self._news = len(game.entries), 0

    def note(self, umpire: Umpire, tracker: Tracker) -> None:
        """Keep the best look at the last pair. It is often called with fingers still on it."""
        turns = self._game.state.round.turns
        if self._game.variant.has_pictures or not (turns and turns[-1].match):
            return
        lying = {showing_id(place) for place in umpire.table.places if place.showing > _WHOLE}
        for position, place in enumerate(umpire.places_of(turns[-1].id)):
            picture = tracker.picture(place.id) if place and showing_id(place) in lying else None
            if picture is not None:
                self._pictures[turns[-1].id, position] = picture

    def teach(self) -> None:
        """Bring the eyes into step with the log, which a ruling may have changed."""
        news = len(self._game.entries), len(self._pictures)
        if news == self._news or self._game.state.finished:
            return
        self._news, latest = news, dict[str, tuple[int, int]]()
        for played in (played for played in self._game.state.rounds if played.over):
            for pair in played.pairs:
                for position, face in enumerate(pair.cards):
                    is_known = not ("cards" in pair.doubts or pair.ruled) and face in FACES
                    if face and is_known and (pair.id, position) in self._pictures:
                        latest[face] = pair.id, position
        if latest != self._taught:
            self._taught = latest
            # Older pictures are let go, so that a long game takes no more memory.
            last = self._game.state.round.by_id
            kept = [key for key in self._pictures if key in latest.values() or key[0] in last]
            self._pictures = {key: self._pictures[key] for key in kept}
            jpegs = ((face, self._pictures[key]) for face, key in latest.items())
            examples = ((face, decode_photo(jpeg, face).image) for face, jpeg in jpegs)
            self._eyes.teach("play", examples, TRUST)
