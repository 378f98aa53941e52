"""Games written straight into a log."""

from referee.game.entries import Change, Turn
from referee.game.log import Game
from referee.game.tapping import apply_tap
from referee.game.taps import Rule, SimpleTap
from referee.rules import Variant, parse_face

AWKWARD_NAMES = ("<script>", "=1+1", "O'Brien", "../x", "李")


def faces(text):
    return [parse_face(card) for card in text.split()]


def new_game(**settings):
    return Game.start(Variant(**{"players": ("A", "B"), "ranks": "Q-A"} | settings))


def call(game, cards, player=None, **fields):
    """A turn as the camera would call it. Returns its id."""
    player = player or (None if game.variant.is_old_maid else game.state.round.up_next)
    fields = {"match": game.variant.rule.matches(*faces(cards))} | fields
    return game.add(Turn(player=player, cards=tuple(cards.split()), **fields)).id


def rule(game, call_id, **change):
    apply_tap(game, Rule(change=Change(target=call_id, **change), insist=True))


def tap(game, action):
    apply_tap(game, SimpleTap(do=action, insist=True))
