"""One round, and what follows from its calls."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from referee.game.calls import Call
from referee.game.entries import End, Joined, Purpose
from referee.rules import Face, Variant, parse_face
from referee.rules.pelmanism import next_to_flip


@dataclass
class Round:
    """Filled in by the fold, and not changed after it."""

    variant: Variant
    number: int
    players: tuple[str, ...]
    calls: list[Call] = field(default_factory=list)
    counted: int | None = None
    joined: Joined | None = None
    end: End | None = None
    out: set[str] = field(default_factory=set)
    named_losers: tuple[str, ...] | None = None
    shown: dict[Purpose, list[Face]] = field(default_factory=dict)
    recounted_after: int = 0
    """The id of the last recount, which stands in for every pair before it."""

    @cached_property
    def turns(self) -> list[Call]:
        return [call for call in self.calls if not call.foul and not call.struck]

    @cached_property
    def pairs(self) -> list[Call]:
        return [turn for turn in self.turns if turn.scores]

    @cached_property
    def _pairs_since_recount(self) -> list[Call]:
        return [pair for pair in self.pairs if pair.id > self.recounted_after]

    @property
    def pairs_made(self) -> int:
        earlier = self.joined.pairs if self.joined else 0
        return earlier + len(self.shown.get("recount", ())) // 2 + len(self._pairs_since_recount)

    @property
    def has_told_score(self) -> bool:
        return self.joined is not None and self.joined.scores is not None

    @property
    def lacks_score(self) -> bool:
        """Pairs were won before watching began, and nobody has said by whom."""
        return bool(self.joined and self.joined.pairs and not self.has_told_score)

    @cached_property
    def taken(self) -> Counter[Face]:
        made = (face for pair in self._pairs_since_recount for face in pair.faces)
        return Counter(made) + Counter(self.shown.get("recount", ()))

    @cached_property
    def remaining(self) -> Counter[Face]:
        """The cards that are in no pair yet, those removed unseen among them."""
        return Counter(self.variant.cards) - self.taken

    @property
    def misdealt(self) -> bool:
        return bool(self.variant.cards) and self.counted not in (None, self.variant.dealt)

    @cached_property
    def pairs_left(self) -> tuple[int, int] | None:
        """The fewest and the most that can be left, by what everyone knows."""
        variant = self.variant
        in_pack = variant.rule.pairs_in(variant.cards)
        if self.counted is not None and self.counted != variant.dealt:
            lost = variant.dealt - self.counted
            most = self.counted // 2 if lost < 0 else min(in_pack, self.counted // 2)
            fewest = most if lost < 0 else in_pack - lost
        elif variant.cards:
            most, fewest = min(in_pack, variant.dealt // 2), in_pack - variant.remove_unseen
        else:
            return None
        return max(0, fewest - self.pairs_made), max(0, most - self.pairs_made)

    @cached_property
    def old_maids(self) -> list[Face] | None:
        """The cards in hand once no pair is left, where what was shown or laid gives them."""
        variant, removed = self.variant, self.shown.get("removed", [])
        if len(removed) == variant.remove_unseen:
            in_hand = list((self.remaining - Counter(removed)).elements())
        else:
            in_hand = self.shown.get("held", [])
        is_whole = len(in_hand) == variant.dealt - 2 * self.pairs_made
        is_known = variant.cards and not variant.has_pictures and is_whole
        return in_hand if is_known and not variant.rule.pairs_in(in_hand) else None

    @property
    def over(self) -> bool:
        if self.end or (self.pairs_left and self.pairs_left[1] == 0):
            return True
        return self.variant.is_old_maid and self.old_maids is not None

    @property
    def left_over(self) -> list[Face]:
        return [] if self.variant.has_pictures else list(self.remaining.elements())

    @property
    def seems_missing(self) -> list[Face]:
        left = Counter(parse_face(card) for card in (self.end.left if self.end else ()))
        return list((Counter(self.left_over) - left).elements()) if self.misdealt else []

    @property
    def losers(self) -> tuple[str, ...] | None:
        """None until they are known."""
        if not self.over:
            return None
        if self.named_losers is not None:
            return self.named_losers
        in_hand = self.variant.dealt - 2 * self.pairs_made if self.variant.cards else 1
        if in_hand <= 0:
            return ()
        still_in = tuple(name for name in self.players if name not in self.out)
        return still_in if len(still_in) == 1 else None

    @property
    def up_next(self) -> str:
        """Whose turn it is in Pelmanism."""
        for turn in reversed(self.turns):
            if turn.player in self.players:
                return next_to_flip(self.players, turn.player, turn.scores, self.variant.one_flip)
        return self.players[0]

    @property
    def count_is_sure(self) -> bool:
        """In Old Maid, whether the pairs on record are the pairs on the table."""
        return all(turn.sure for turn in self.turns if turn.id > self.recounted_after)

    @property
    def sure(self) -> bool:
        if self.lacks_score or (self.end and not self.end.sure):
            return False
        if self.variant.is_old_maid:
            return self.count_is_sure
        return not any(turn.doubts_the_score for turn in self.turns)
