"""Which two of Old Maid's loose cards were laid as a pair, and how sure that is."""

from collections.abc import Sequence
from itertools import combinations

from referee.game.beliefs import UNSEEN, Belief, Judgement
from referee.game.rounds import Round
from referee.rules import JOKER, Face
from referee.umpire.loose import ONE_MOVE, LooseCard
from referee.umpire.seats import alike
from vision.faces import FACES, SURE
from vision.snapshot import Snapshot

WAIT_FOR_A_PARTNER = 5.0
_WAIT_FOR_A_BETTER_LOOK = 0.7
_FRESH = 2.0

# Card widths.
_SIDE_BY_SIDE = 2.0
_OVERLAPPING = 1.0
_ONE_CARD = 0.2

_MOSTLY_VALID = 30
"""How much likelier it is that two cards laid together match, than that they do not."""


class Couple:
    """Two loose cards, taken as a pair."""

    def __init__(self, played: Round, a: LooseCard, b: LooseCard) -> None:
        self._rule = rule = played.variant.rule
        self.cards = a, b
        self._top, self._under = (a, b) if a.showed >= b.showed else (b, a)
        self.beliefs = _given(played, a.belief, b.belief), _given(played, b.belief, a.belief)
        self._judgement = Judgement.of(rule, *self.beliefs)
        self._is_plausible = rule.chance(a.belief.odds, b.belief.odds) > 0.2
        self._gap = a.widths_to(b)

    @property
    def named(self) -> tuple[Belief, Belief]:
        """As they go on record. If they are a pair and read as none, one of them is misread."""
        first, second = (belief.face for belief in self.beliefs)
        if self.judgement.match and first and second and not self._rule.matches(first, second):
            return max(self.beliefs, key=lambda belief: belief.confidence), UNSEEN
        return self.beliefs

    @property
    def judgement(self) -> Judgement:
        judged = self._judgement
        if judged.match or (judged.sure and self._is_plainly_invalid):
            return judged
        return Judgement(judged.confidence < 0.9, min(judged.confidence, 0.5))

    @property
    def belongs_together(self) -> bool:
        """A card that shows only in part is old, unless it is new or lies under its partner."""
        top, under = self._top, self._under
        if under.is_solid:
            return self._gap < 2 * _SIDE_BY_SIDE or abs(top.laid_at - under.laid_at) < _FRESH
        # Two corners that read alike may be two corners of one card.
        if top.place.face == under.place.face and top.is_a_corner:
            return False
        is_new = under.place.laid > min(top.place.laid, top.laid_at) - 1
        apart = min(abs(top.place.since - under.place.since), abs(top.laid_at - under.place.laid))
        return (is_new and under.belief.sure) or (apart < 1 and self._gap < _OVERLAPPING)

    @property
    def rank(self) -> tuple[bool, bool, float, float]:
        """The lower, the likelier."""
        showed = round(self._top.showed + self._under.showed)
        apart = abs(self._top.place.since - self._under.place.since)
        return not self._judgement.match, not self._is_clear, -showed, apart + self._gap

    def is_due(self, table: Snapshot, loose: Sequence[LooseCard], at_once: bool) -> bool:
        """Whether to call it now."""
        a, b = self.cards
        if not (self._top.is_solid or at_once or self._is_all_that_came(table, loose)):
            return False
        if not self._judgement.match:
            return self._is_due_to_be_refused(table, loose, at_once)
        is_read_alone = self._under.belief.sure
        is_likely = self._is_plausible and self.belongs_together and not self._has_a_rival(loose)
        is_pair = self._under.is_solid or (
            (is_read_alone or is_likely) and not self._is_part_of_another(loose)
        )
        wait = _WAIT_FOR_A_BETTER_LOOK if self._is_clear or self._under.is_solid else _FRESH
        is_covered = table.aged(min(a.last_seen, b.last_seen), ONE_MOVE, posed=False)
        waited = table.aged(max(a.laid_at, b.laid_at), wait) or (
            is_covered and self._came_in_one_move
        )
        is_read = self._is_clear and is_read_alone
        return is_pair and (is_read or at_once or waited)

    @property
    def _is_clear(self) -> bool:
        return self.belongs_together and all(belief.sure for belief in self.beliefs)

    @property
    def _came_in_one_move(self) -> bool:
        a, b = self.cards
        was_covered_later = any(card.showed > card.place.showing + 0.5 for card in self.cards)
        is_at_once = abs(a.laid_at - b.laid_at) < ONE_MOVE and not was_covered_later
        return self._gap < _SIDE_BY_SIDE and is_at_once

    def _is_part_of_another(self, loose: Sequence[LooseCard]) -> bool:
        """The lower card is a third card misread, or its partner."""
        top, under = self._top, self._under
        for third in loose:
            is_with_it = third not in self.cards and abs(third.place.laid - under.place.laid) < 1.2
            is_the_same = third.is_solid and third.widths_to(under) < 2 * _ONE_CARD
            came_between = top.laid_at + 1 < third.laid_at < under.laid_at and third.belief.sure
            is_on_the_heap = not third.is_a_corner and third.widths_to(top) < _OVERLAPPING
            if is_with_it and (is_the_same or (came_between and is_on_the_heap)):
                return True
        return False

    def _has_a_rival(self, loose: Sequence[LooseCard]) -> bool:
        """A card that is plainly read outranks one that is only what a valid pair would need."""
        return any(
            card not in self.cards and _is_telling(card) and _lies_beneath(card, self._top)
            for card in loose
        )

    def _is_all_that_came(self, table: Snapshot, loose: Sequence[LooseCard]) -> bool:
        """One card of a new pair lies on top, so two that are covered are most often old ones."""
        a, b = self.cards
        came_together = abs(a.place.laid - b.place.laid) < 1 and self._gap < _SIDE_BY_SIDE
        is_fresh = not table.aged(max(a.place.laid, b.place.laid), _FRESH, posed=False)
        later = (card for card in loose if card.place.laid > a.place.laid - 1)
        is_under = any(card.is_solid and card.widths_to(a) < _SIDE_BY_SIDE for card in later)
        least, most = sorted(card.belief.confidence for card in self.cards)
        is_read = least >= SURE or (most >= SURE and least > 0.6 and self._top.showed > 0.65)
        return came_together and is_fresh and self._judgement.match and is_read and not is_under

    @property
    def _is_plainly_invalid(self) -> bool:
        """The upper cards of two pairs, their partners unseen, also come one after the other."""
        top, under = self._top, self._under
        by_one_hand = under.is_solid and alike(top.place.reach, under.place.reach)
        # With its corners misplaced by the other card, a picture looks like a new one.
        is_lapped = self._gap < _OVERLAPPING and top.place.face not in FACES
        is_read = all(belief.sure for belief in self.beliefs) and not is_lapped
        return top.is_solid and is_read and (self._came_in_one_move or by_one_hand)

    def _is_due_to_be_refused(
        self, table: Snapshot, loose: Sequence[LooseCard], at_once: bool
    ) -> bool:
        a, b = self.cards
        if (
            a.refused_in
            or b.refused_in
            or self._gap > _SIDE_BY_SIDE
            or not _is_telling(self._under)
        ):
            return False
        is_clear_of_it = self._under.is_a_corner and self._gap > _OVERLAPPING
        if not (self._under.is_solid or _lies_beneath(self._under, self._top)) or is_clear_of_it:
            return False
        latest = max(a.laid_at, b.laid_at)
        if self._came_in_one_move:
            return at_once or table.aged(latest, _WAIT_FOR_A_BETTER_LOOK)
        # With other cards loose, these may be halves of different pairs. Nor are they a pair if
        # the second was laid over the first, as the next pair is.
        is_alone = sum(_is_telling(card) and not card.refused_in for card in loose) == 2
        both_show = min(a.last_seen, b.last_seen) > latest + 0.5
        return is_alone and both_show and (at_once or table.aged(latest, WAIT_FOR_A_PARTNER / 2))


def _lies_beneath(card: LooseCard, top: LooseCard) -> bool:
    """Laid in the same move, and not so exactly beneath that it is `top` read another way."""
    was_there_before = card.place.since < top.place.since - 0.3
    is_with_it = card.place.laid > top.place.laid - ONE_MOVE and not was_there_before
    return is_with_it and _ONE_CARD < top.widths_to(card) < _SIDE_BY_SIDE


def _is_telling(card: LooseCard) -> bool:
    """Whether it is enough to refuse a pair on. Any ornament on a heap can read as a joker."""
    is_read = card.belief.sure and (card.belief.face != JOKER or not card.is_a_corner)
    return card.is_solid or is_read


def _has_no_twin(played: Round, face: Face) -> bool:
    return not played.variant.has_pictures and played.remaining[face] < 2


def _given(played: Round, own: Belief, other: Belief) -> Belief:
    """A card's belief, given that players nearly always lay cards that match."""
    # Two copies of a card are misread alike, so one is no witness for the other.
    is_echo = own.face == other.face and own.confidence < 0.9 and other.confidence < 0.99
    if own.sure or is_echo:
        return own
    rule = played.variant.rule
    odds = {
        face: p * (1 + _MOSTLY_VALID * rule.chance({face: 1}, other.odds))
        for face, p in own.odds.items()
        if not (other.sure and face == other.face and _has_no_twin(played, face))
    }
    total = sum(odds.values()) + 1 - sum(own.odds.values())
    return Belief({face: p / total for face, p in odds.items()})


def next_pair(
    played: Round, table: Snapshot, loose: Sequence[LooseCard], at_once: bool
) -> Couple | None:
    def may_be_two(a: LooseCard, b: LooseCard) -> bool:
        face = a.belief.face
        is_one = face and face == b.belief.face and _has_no_twin(played, face)
        if a.is_a_corner and b.is_a_corner and not (a.belief.sure and b.belief.sure):
            return False
        if not (a.is_solid and b.is_solid) and a.widths_to(b) > 2 * _SIDE_BY_SIDE:
            return False
        return not (a.refused_in and b.refused_in) and not is_one

    couples = [Couple(played, a, b) for a, b in combinations(loose, 2) if may_be_two(a, b)]
    due = [couple for couple in couples if couple.is_due(table, loose, at_once)]
    return min(due, key=lambda couple: couple.rank, default=None)
