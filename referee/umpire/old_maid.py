"""Old Maid's moves: which cards were laid, and with which. Not who laid them."""

import math
from collections.abc import Iterable, Iterator

from referee.game.entries import TwoCards
from referee.rules import Foul
from referee.umpire.accounts import Accounts, Claim, Explanation, TurnedCard
from referee.umpire.costs import COSTS
from referee.umpire.events import Gap, Showing, TableEvent, Tick
from referee.umpire.moves import Moves
from referee.umpire.naming import UNSEEN
from referee.umpire.search import Move
from vision.faces import PICTURE
from vision.observation import Place

_MOST_LOOSE, _MOST_FANS = 3, 6
# Seconds.
_AT_ONCE, _BETWEEN_PAIRS = 0.5, 12.0
# Card widths.
_ONE_SPOT = 1.5
_EDGE, _WELL_INSIDE = 1.5, 1.5
"""Cards are held at the picture's edge, and laid further in."""


def _is_near(place: Place, others: Iterable[Place], widths: float = _ONE_SPOT) -> bool:
    return any(place.widths_to(other) < widths for other in others)


class OldMaidMoves(Moves):
    def __call__(self, table: Accounts, event: TableEvent) -> Iterator[Explanation]:
        """A card's partner comes soon after it, so each second that is watched is paid for."""
        is_gap = isinstance(event, Gap) and event.chance == 1
        is_unwatched = is_gap or (isinstance(event, Showing) and event.follows_a_gap)
        seconds = len(table.loose) * (event.time - table.time) * (not is_unwatched)
        for move in super().__call__(table._replace(time=event.time), event):
            yield move._replace(cost=move.cost + COSTS["waiting, a second"] * seconds)

    def shown(self, table: Accounts, showing: Showing) -> Iterator[Explanation]:
        yield from self.passed_over(table, showing)
        (card, cost), place = self.played(table, showing), showing.place
        in_hand, laid = self._by_its_spot(table, showing)
        if place.held:
            yield Move(table, cost + min(in_hand, COSTS["in hand"]))
        else:
            others = [fan for fan in table.fans if not _is_near(place, [fan])]
            yield Move(table._replace(fans=(*others, place)[-_MOST_FANS:]), cost + in_hand)
        if self._is_over(table):
            return
        cost += laid + COSTS["laid, held"] * place.held
        for other in table.loose:
            apart = min(max(other.latest.place.widths_to(place) - 1, 0), 4)
            yield from self._laid(table, cost + COSTS["apart, a width"] * apart, other, card)
        # Three cards seldom come to one spot at once, though a corner may show from under two.
        recent = (other.showing for other in (*table.loose, *table.last * (not showing.is_corner)))
        fresh = (other.place for other in recent if showing.time - other.time < _AT_ONCE)
        cost += COSTS["another waiting"] * (bool(table.loose) + _is_near(place, fresh, 1))
        if len(table.loose) < _MOST_LOOSE:
            yield Move(table._replace(loose=(*table.loose, card)), cost)
        # It is the lower card of a pair that gets hidden, unless another pair came unwatched.
        rarity = 0.5 if showing.follows_a_gap else 2 - showing.is_whole
        yield from self._laid(table, cost + COSTS["partner hidden"] * rarity, card)

    @staticmethod
    def _by_its_spot(table: Accounts, showing: Showing) -> tuple[float, float]:
        """Return the costs of being held there, and laid there. Each has its own spots."""
        inside = COSTS["a width inside"] * min(showing.margin - _EDGE, _WELL_INSIDE)
        in_hand = COSTS["in hand"] + max(inside, 0)
        if _is_near(showing.place, [*table.heaps, *(card.showing.place for card in table.loose)]):
            return in_hand + COSTS["wrong spot"], 0
        if _is_near(showing.place, table.fans):
            return in_hand - COSTS["in hand"] * (not showing.is_whole), COSTS["wrong spot"]
        return in_hand, COSTS["new heap"] + max(-inside, 0)

    def _is_over(self, table: Accounts) -> bool:
        return bool(self.variant.cards) and table.pairs >= self.variant.pairs_in_pack

    def _laid(self, table: Accounts, cost: float, *cards: TurnedCard) -> Iterator[Explanation]:
        """Yield the ways in which two cards, or one and a partner beneath it, are a turn."""
        first, last = cards[0], cards[-1].showing
        other, shown = (cards[1].faces, cards[1].shown) if cards[1:] else (UNSEEN, None)
        if not (last.place.held or _is_near(last.place, table.heaps, _ONE_SPOT / 2)):
            table = table._replace(heaps=(*table.heaps, last.place))
        for faces, match, likelihood in self.faces.together(table, first.faces, other):
            claim = Claim(first.showing.key, last.time, faces, match, (first.shown, shown))
            if match:
                # Two names may have been given to one picture, and the pair is the same by either.
                read = first.showing.place.face
                named = (read, read) if self.faces.is_nameless and read != PICTURE else faces
                claim = claim._replace(key=self._key(table, named) or claim.key)
            elif all(faces):
                is_gone = all(card.latest.ended < math.inf for card in cards)
                claim = claim._replace(foul=Foul.INVALID_PAIR, returned=is_gone)
            else:
                continue
            own = cost - math.log(likelihood) + self.invalid * (not match)
            yield Move(table.with_turn(claim, *cards), own, claim)

    def _key(self, table: Accounts, faces: TwoCards) -> str | None:
        """Name a pair as "the second of kings", since a heap may show each card several times."""
        if not (face := faces[0] or faces[1]):
            return None
        partners = self.faces.matching(face)
        kin = {face, *partners, *self.faces.matching(min(partners, default=face))}
        return f"pair {sum(won in kin for won in table.won) // 2 + 1} of {min(kin)}"

    def waited(self, table: Accounts, event: Gap | Tick) -> Iterator[Explanation]:
        yield Move(table, 0)
        if isinstance(event, Gap) and not self._is_over(table):
            # A pair that was laid meanwhile is seen afterwards, unless it has been covered.
            odds = event.chance * min(event.seconds / _BETWEEN_PAIRS, 1) ** 2
            claim = Claim(event.key, event.time, match=True)
            yield Move(table.with_pair(claim.faces), -math.log(odds), claim)
