"""Whether two cards that a person names can have been played."""

from collections import Counter
from itertools import takewhile

from referee.game.calls import Call
from referee.game.entries import TwoCards
from referee.game.rounds import Round
from referee.rules import Face, IllegalMoveError, MatchRule, Picture, Variant, parse_face


class ImplausibleError(IllegalMoveError):
    """The record says that it cannot be. The record may be wrong, so the players can insist."""


def _copies(variant: Variant, face: Face) -> int:
    if variant.has_pictures and isinstance(face, Picture):
        return 1 if variant.rule is MatchRule.PARTNERS else 2
    return variant.cards.faces.count(face)


def check_cards(
    played: Round, cards: TwoCards, match: bool | None, after: Call | None, replaces: bool = False
) -> None:
    """For a turn that comes `after` a call, or `replaces` it. With none, it is the latest.

    It goes only by what everybody knows, so a refusal gives away no card removed unseen.
    """
    variant, faces = played.variant, [parse_face(card) for card in cards if card]
    if not faces:
        return
    is_pair = len(faces) == 2 and variant.rule.matches(*faces) if match is None else match
    gone = played.taken - Counter(after.faces if after and replaces and after.scores else ())
    if after and not is_pair:
        # The cards of a miss may well have been won since.
        later = takewhile(lambda call: call is not after, reversed(played.calls))
        gone -= Counter(face for call in later if call.scores for face in call.faces)
    for face, named in Counter(faces).items():
        copies = _copies(variant, face)
        if not copies:
            raise ImplausibleError(f"{face} is not in this pack")
        if named > copies:
            raise ImplausibleError(f"this pack holds {face} only once")
        if named > copies - gone[face]:
            verb = "laid" if variant.is_old_maid else "won"
            raise ImplausibleError(f"{face} has already been {verb}")
