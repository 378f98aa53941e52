"""What a person can do to a game. Each tap is checked, and becomes one entry."""

from typing import Annotated, Literal

from pydantic import Field

from referee.game.calls import Call
from referee.game.entries import (
    Body,
    Change,
    End,
    FaceCode,
    Joined,
    Losers,
    NewRound,
    Out,
    PlayOff,
    Purpose,
    Record,
    Redo,
    Ruling,
    Seating,
    Shown,
    Spoiled,
    Turn,
    TwoCards,
    Undo,
)
from referee.game.log import Game
from referee.game.rounds import Round
from referee.game.state import State
from referee.rules import IllegalMoveError, parse_face
from referee.rules.pelmanism import next_to_flip
from referee.rules.seats import check_players

Names = Annotated[tuple[str, ...], Field(max_length=50)]


class SimpleTap(Record):
    do: Literal["undo", "redo", "end-round", "next-round", "play-off"]


class AddTurn(Record):
    do: Literal["add-turn"] = "add-turn"
    player: str | None = None
    cards: TwoCards = (None, None)
    match: bool | None = None
    after: int | None = None


class Rule(Record):
    do: Literal["rule"] = "rule"
    change: Change


class Seat(Record):
    do: Literal["seat"] = "seat"
    players: Names


class MarkOut(Record):
    do: Literal["out"] = "out"
    player: str
    out: bool = True


class NameLosers(Record):
    do: Literal["losers"] = "losers"
    players: Names


class Show(Record):
    do: Literal["show"] = "show"
    purpose: Purpose
    cards: tuple[FaceCode, ...] = Field(max_length=250)


class Spoil(Record):
    do: Literal["spoil"] = "spoil"
    call: int


class ScoreSoFar(Record):
    """The pairs that each player had won when watching began."""

    do: Literal["score-so-far"] = "score-so-far"
    scores: dict[str, Annotated[int, Field(ge=0, le=999)]] = Field(max_length=50)


Tap = Annotated[
    SimpleTap | AddTurn | Rule | Seat | MarkOut | NameLosers | Show | Spoil | ScoreSoFar,
    Field(discriminator="do"),
]


def apply_tap(game: Game, tap: Tap, key: str | None = None) -> None:
    """Raises IllegalMoveError with the reason. A tap whose key is in the log is not done again."""
    if key and game.has_tap(key):
        return
    state = game.state
    after = tap.after if isinstance(tap, AddTurn) else None
    round_number = None if after is None else _call(state, after).first.round
    if isinstance(tap, ScoreSoFar):
        round_number = _unscored(state).number
    game.add(_body(state, tap), "person", key, round_number)


def _call(state: State, call_id: int) -> Call:
    if call_id not in state.calls:
        raise IllegalMoveError(f"there is no call number {call_id}")
    return state.calls[call_id]


def _check_playing(state: State, *names: str | None) -> None:
    for name in names:
        if name is not None and name not in state.totals:
            raise IllegalMoveError(f"“{name}” is not playing")


def _body(state: State, tap: Tap) -> Body:
    match tap:
        case SimpleTap():
            return _simple(state, tap)
        case AddTurn():
            return _turn(state, tap)
        case Rule(change=change):
            _check_playing(state, change.player)
            return Ruling(changes=(change, *_knock_on(state, _call(state, change.target), change)))
        case Seat(players=players):
            check_players(players, fewest=2 if state.variant.is_old_maid else 1)
            return Seating(players=players)
        case MarkOut():
            _check_playing(state, tap.player)
            return Out(player=tap.player, out=tap.out)
        case NameLosers():
            _check_playing(state, *tap.players)
            return Losers(players=tuple(dict.fromkeys(tap.players)))
        case Show():
            return _shown(state, tap)
        case ScoreSoFar():
            return _joined(state, tap)
        case Spoil():
            return Spoiled(about=_call(state, tap.call).id)


def _simple(state: State, tap: SimpleTap) -> Body:
    match tap.do:
        case "undo" if state.to_undo:
            return Undo(target=state.to_undo.id)
        case "redo" if state.to_redo:
            return Redo(target=state.to_redo.id)
        case "end-round" if not state.round.over:
            return End()
        case "next-round" if state.round.over and not state.finished:
            return NewRound(players=state.next_players)
        case "play-off" if state.tied:
            return PlayOff()
    raise IllegalMoveError(
        {
            "undo": "there is nothing to undo",
            "redo": "there is nothing to redo",
            "end-round": "the round is already over",
            "next-round": "no further round is due yet",
            "play-off": "there is no tie to play off",
        }[tap.do]
    )


def _turn(state: State, tap: AddTurn) -> Turn:
    _check_playing(state, tap.player)
    if state.round.over and tap.after is None:
        raise IllegalMoveError("the round is over")
    faces = [parse_face(card) for card in tap.cards if card]
    if tap.match is None and len(faces) < 2:
        raise IllegalMoveError("name both cards, or say whether they are a pair")
    match = state.variant.rule.matches(*faces) if tap.match is None else tap.match
    player = tap.player or (None if state.variant.is_old_maid else state.round.up_next)
    return Turn(player=player, cards=tap.cards, match=match, after=tap.after)


def _unscored(state: State) -> Round:
    return next((played for played in state.rounds if played.lacks_score), state.round)


def _joined(state: State, tap: ScoreSoFar) -> Joined:
    _check_playing(state, *tap.scores)
    variant, pairs = state.variant, sum(tap.scores.values())
    if variant.is_old_maid:
        raise IllegalMoveError("pairs score only in Pelmanism")
    most = variant.rule.pairs_in(variant.cards) - len(_unscored(state).pairs)
    if variant.cards and pairs > most:
        raise IllegalMoveError(f"that makes {pairs} pairs, but at most {most} can have been won")
    return Joined(pairs=pairs, scores=tap.scores)


def _shown(state: State, tap: Show) -> Shown:
    variant, count = state.variant, len(tap.cards)
    if not variant.is_old_maid:
        raise IllegalMoveError("cards are shown only in Old Maid")
    if tap.purpose == "removed" and count != variant.remove_unseen:
        raise IllegalMoveError(f"{variant.remove_unseen} cards were removed, but {count} are shown")
    if tap.purpose == "recount" and variant.rule.stranded(map(parse_face, tap.cards)):
        raise IllegalMoveError(
            f"the {count} cards seen do not all pair up: spread them out further"
        )
    if tap.purpose == "held":
        held = variant.dealt - 2 * state.round.pairs_made
        if variant.rule.pairs_in(map(parse_face, tap.cards)):
            raise IllegalMoveError("two of those cards are a pair, so play goes on")
        if count != held:
            raise IllegalMoveError(f"{held} cards should be in hand, but {count} are shown")
    return Shown(purpose=tap.purpose, cards=tap.cards)


def _knock_on(state: State, call: Call, change: Change) -> list[Change]:
    """Later turns whose player was only guessed from this one's get the guess made again.

    Turns that were sure, ruled on or asked about stay with those who played them.
    """
    played = state.rounds[call.first.round - 1]
    if state.variant.is_old_maid or call not in played.turns:
        return []
    asked = {question.about for question in state.asked if question.topic == "player"}
    changes = []
    previous = call.amended(change, "person", state.variant.rule)
    for turn in played.turns[played.turns.index(call) + 1 :]:
        in_doubt = previous.doubts - {"cards"} or previous.struck
        if "player" not in turn.doubts or turn.id in asked or in_doubt:
            break
        if previous.player not in played.players:
            break
        one_flip = state.variant.one_flip
        player = next_to_flip(played.players, previous.player, previous.scores, one_flip)
        changes.append(Change(target=turn.id, player=player))
        previous = turn.amended(changes[-1], "person", state.variant.rule)
    return changes
