"""Old Maid's cards that have come to rest face up, and are not yet part of a pair."""

import math
from dataclasses import dataclass

from referee.game.beliefs import UNSEEN, Belief
from referee.game.log import Game
from referee.rules import Face
from vision.snapshot import Place, Snapshot

# Seconds.
ONE_MOVE = 0.7
TAKEN_BACK = 1.0
_AT_REST = 0.12
_READ_LATE = 1.5
_STALE = 2.5

# Card widths.
_SAME_SPOT = 0.45
_ONE_HEAP = 1.5

_ALREADY_LAID = 0.3

_Spell = tuple[int, float, str]


def _spell(place: Place) -> _Spell:
    """One place, for as long as it shows one face and is read as that."""
    return place.id, place.since, place.face


@dataclass(eq=False)
class LooseCard:
    place: Place
    belief: Belief
    laid_at: float
    last_seen: float
    showed: float = 0.0
    """The most of it that has been in view."""
    refused_in: int | None = None
    """The call that found it half of an invalid pair."""

    @property
    def is_solid(self) -> bool:
        """Whether it lies on top. Parts of several cards can make one that reads poorly."""
        confidence = self.belief.confidence
        return confidence > 0.45 and self.showed > (0.75 if confidence > 0.8 else 0.96)

    @property
    def is_a_corner(self) -> bool:
        return self.showed < 0.45

    def widths_to(self, other: "LooseCard") -> float:
        return self.place.widths_to(other.place.centre)

    def meet_again(self, place: Place, now: float) -> None:
        """It is seen as another place, which takes over if it is the newer or the better view."""
        is_later = place.laid > self.place.laid + 1 and not self.is_solid
        is_hidden = self.last_seen < now
        if is_later or (is_hidden and place.widths_to(self.place.centre) > _ONE_HEAP):
            self.laid_at, self.showed = now, 0
        if is_later or is_hidden or place.showing > self.place.showing:
            self.place, self.last_seen = place, now


class LooseCards:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.cards: list[LooseCard] = []
        self._done_with: set[tuple[int, float]] = set()
        self._known_as_old: dict[_Spell, float] = {}
        """When each was found so. It holds until something is laid there again."""
        self._beliefs: dict[int, tuple[object, object, Belief]] = {}
        self._showed: dict[_Spell, float] = {}
        self._paired: list[tuple[Face, Place]] = []

    def begin_round(self) -> None:
        self.cards, self._paired, self._beliefs = [], [], {}

    def was_laid(self, place: Place) -> bool:
        is_loose = any(card.place.id == place.id for card in self.cards)
        return is_loose or self._is_done_with(place)

    def _is_done_with(self, place: Place) -> bool:
        found_old = self._known_as_old.get(_spell(place), -math.inf)
        return (place.id, place.since) in self._done_with or place.laid < found_old + ONE_MOVE

    def put_away(self, card: LooseCard, face: Face | None) -> None:
        """It has been called as half of a pair."""
        self._done_with.add((card.place.id, card.place.since))
        if face:
            self._paired.append((face, card.place))

    def bury_beneath(self, card: LooseCard) -> None:
        """Whatever else peeps from under a pair is the old heap."""
        for other in self.cards.copy():
            if not (other.is_solid or other.refused_in) and other.widths_to(card) < _ONE_HEAP:
                self._give_up(other)

    def _give_up(self, card: LooseCard) -> None:
        self.cards.remove(card)
        self._known_as_old[_spell(card.place)] = card.last_seen

    def belief(self, place: Place) -> Belief:
        """Kept until the reading or the round changes, since a heap has many places."""
        reading, played, belief = self._beliefs.get(place.id, (None, None, UNSEEN))
        if reading is not place.reading or played is not self._game.state.round:
            belief = self._weighed(place)
            self._beliefs[place.id] = place.reading, self._game.state.round, belief
        return belief

    def _weighed(self, place: Place) -> Belief:
        played = self._game.state.round
        if self._game.variant.has_pictures:
            return Belief.of(place.reading)
        weights: dict[Face, float] = dict.fromkeys(played.taken, _ALREADY_LAID)
        return Belief.of(place.reading, weights | dict(played.remaining))

    def at_rest(self, table: Snapshot) -> list[Place]:
        return [
            place
            for place in table.places.values()
            if place.seen and place.face_up and not self._is_done_with(place)
            if self._is_put_down(table, place)
        ]

    def notice(self, table: Snapshot, began: float) -> None:
        """What lay there when watching `began` was not seen to be laid."""
        self._follow(table)
        # A card may be seen whole under the hand that lays it, and be covered before it is let go.
        showing = {_spell(place): place.showing for place in table.places.values() if place.face_up}
        self._showed = {key: max(share, self._showed.get(key, 0)) for key, share in showing.items()}
        known = {(card.place.id, card.place.since) for card in self.cards}
        for place in self.at_rest(table):
            if (place.id, place.since) not in known:
                self._admit(table, place, -math.inf if table.posed else began)
        self._weigh_again(table)

    def _follow(self, table: Snapshot) -> None:
        for card in self.cards.copy():
            place = table.places.get(card.place.id)
            if place and place.seen and place.since == card.place.since:
                card.place, card.last_seen = place, table.time
            is_weak = not (card.is_solid or card.belief.sure or card.refused_in)
            if is_weak and table.aged(card.laid_at, _STALE, posed=False):
                self._give_up(card)

    def _admit(self, table: Snapshot, place: Place, began: float) -> None:
        now, belief = table.time, self.belief(place)
        if same := self._same_card(table, place):
            same.meet_again(place, now)
        elif self._is_old(table, place, belief):
            if belief.sure:
                self._known_as_old[_spell(place)] = now
        elif self._was_just_laid(place, belief, began):
            self.cards.append(LooseCard(place, belief, now, now, self._showed[_spell(place)]))

    def _weigh_again(self, table: Snapshot) -> None:
        for card in self.cards:
            was, card.belief = card.belief.face, self.belief(card.place)
            grown_by = card.place.showing - card.showed
            if card.showed and grown_by > (0.5 if was == card.belief.face else 0.2):
                card.laid_at = table.time  # The corner that was taken for it was another card's.
            card.showed = max(card.showed, card.place.showing)
        self.cards = [
            card
            for card in self.cards
            if card.refused_in or not self._is_old(table, card.place, card.belief)
        ]

    def taken_back(self, table: Snapshot) -> list[LooseCard]:
        """Those that have gone again, or that were never more than a glimpse."""
        return [card for card in self.cards if self._is_taken_back(table, card)]

    def _is_taken_back(self, table: Snapshot, card: LooseCard) -> bool:
        place = table.places.get(card.place.id)
        if (place and place.touched) or not table.aged(card.last_seen, TAKEN_BACK, posed=False):
            return False
        since_then = [
            other
            for other in table.places.values()
            if other.face_up and other.since > card.last_seen
            if other.widths_to(card.place.centre) < 1
        ]
        is_laid_bare = any(
            _spell(other) in self._known_as_old
            and other.showing > 0.85
            and other.widths_to(card.place.centre) < _SAME_SPOT
            for other in since_then
        )
        is_gone = is_laid_bare or ((place is None or place.gone) and not since_then)
        return is_gone or bool(card.refused_in) or not card.is_solid

    def _is_put_down(self, table: Snapshot, place: Place) -> bool:
        """A card in a hand is not. But nobody holds cards on the heap, where arms may rest."""
        still_since = max(place.since, place.moved)
        if not place.touched:
            return table.aged(still_since, _AT_REST)
        on_the_heap = any(place.widths_to(old.centre) < 1 for _, old in self._paired)
        return on_the_heap and table.aged(still_since, ONE_MOVE)

    def _is_old(self, table: Snapshot, place: Place, belief: Belief) -> bool:
        """Whether it is a card of an earlier pair, showing again."""
        face, played, variant = belief.face, self._game.state.round, self._game.variant
        if face is None:
            return False
        # Any patch of a heap is some picture, or may be misread: a pair came with nothing else.
        is_offcut = not table.posed and any(
            abs(place.laid - old.laid) < ONE_MOVE and place.widths_to(old.centre) < _ONE_HEAP
            for _, old in self._paired
        )
        if variant.has_pictures:
            return is_offcut or played.taken[face] >= (1 if variant.rule == "partners" else 2)
        if is_offcut and not belief.sure and place.since - place.laid < _READ_LATE:
            return True
        if played.taken[face] and not played.remaining[face]:
            return True
        # Its twin may be laid on the same spot, but when a heap is tidied many cards move at once.
        arrived = sum(p.seen and abs(p.laid - place.laid) < 1 for p in table.places.values())
        return any(
            place.widths_to(old.centre) < _SAME_SPOT and (arrived > 2 or place.laid < old.since + 1)
            for laid, old in self._paired
            if laid == face
        )

    def _was_just_laid(self, place: Place, belief: Belief, began: float) -> bool:
        """A corner of the heap, or the cloth's own pattern, can be read late or wrongly."""
        variant, is_prompt = self._game.variant, place.since - place.laid < _READ_LATE
        if belief.face is None or belief.confidence < (0.2 if place.showing > 0.75 else 0.3):
            return False
        if variant.has_pictures or belief.face not in variant.cards.faces:
            return place.since > began and is_prompt
        partners = (card.belief.face for card in self.cards if not card.is_a_corner)
        is_awaited = any(face and variant.rule.matches(face, belief.face) for face in partners)
        is_whole = belief.sure and place.showing > 0.85
        return is_prompt or is_whole or (is_awaited and belief.confidence > 0.85)

    def _same_card(self, table: Snapshot, place: Place) -> LooseCard | None:
        """A loose card that was half covered, or nudged, and is now seen as a new place."""
        variant = self._game.variant
        for card in (card for card in self.cards if card.place.face == place.face):
            face = card.belief.face
            is_unique = face and not variant.has_pictures and variant.cards.faces.count(face) == 1
            is_hidden = card.last_seen < table.time
            is_here = place.widths_to(card.place.centre) < _SAME_SPOT
            if is_unique or (is_hidden and is_here):
                return card
        return None
