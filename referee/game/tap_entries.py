"""The entry that each tap becomes, once it is checked against the state."""

from collections.abc import Container
from itertools import takewhile

from referee.game.calls import Call
from referee.game.entries import (
    Body,
    Change,
    End,
    FoulCall,
    Joined,
    Losers,
    NewRound,
    Out,
    PlayOff,
    Redo,
    Ruling,
    Seating,
    Shown,
    Spoiled,
    Turn,
    Undo,
)
from referee.game.plausibility import (
    possible_fouls,
)
from referee.game.rounds import Round
from referee.game.scorekeeping import scorekeeping_entry
from referee.game.state import State
from referee.game.taps import (
    AddFoul,
    AddTurn,
    MarkOut,
    NameLosers,
    Rule,
    ScoreSoFar,
    Seat,
    Show,
    SimpleTap,
    Spoil,
    Tap,
)
from referee.rules import IllegalMoveError, parse_face
from referee.rules.pelmanism import next_to_flip
from referee.rules.seats import check_players, folded
from translation import ntr, tr


def call_numbered(state: State, call_id: int) -> Call:
    if call_id not in state.calls:
        raise IllegalMoveError(tr("there is no call number {call_id}", call_id=call_id))
    return state.calls[call_id]


def _check_playing(state: State, *names: str | None) -> None:
    for name in names:
        if name is not None and name not in state.totals:
            raise IllegalMoveError(tr("“{name}” is not playing", name=name))


def body_of(state: State, tap: Tap, followed: Container[int]) -> Body:
    match tap:
        case SimpleTap():
            return _simple(state, tap)
        case AddTurn():
            return _turn(state, tap)
        case AddFoul():
            _check_playing(state, tap.player)
            if tap.foul not in possible_fouls(state.variant):
                raise IllegalMoveError(tr("that is no foul in this game"))
            return FoulCall(foul=tap.foul, player=tap.player)
        case Rule(change=change):
            _check_playing(state, change.player)
            _check_member(
                state, change.player or call_numbered(state, change.target).player, change.member
            )
            guessed = _knock_on(state, call_numbered(state, change.target), change)
            return Ruling(changes=(change, *takewhile(lambda c: c.target not in followed, guessed)))
        case Seat(players=players):
            check_players(players, fewest=2 if state.variant.is_old_maid else 1)
            return Seating(players=players, renamed=_renames(state, tap))
        case MarkOut():
            _check_playing(state, tap.player)
            return Out(player=tap.player, out=tap.out)
        case NameLosers():
            return _losers(state, tap)
        case Show():
            return _shown(state, tap)
        case ScoreSoFar():
            return _joined(state, tap)
        case Spoil():
            return Spoiled(about=call_numbered(state, tap.call).id)
        case _:
            return scorekeeping_entry(state, tap)


def _simple(state: State, tap: SimpleTap) -> Body:
    match tap.do:
        case "undo" | "redo" if tap.target is not None:
            return (Undo if tap.do == "undo" else Redo)(target=tap.target)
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
        case "accept-all" if changes := _guesses(state):
            return Ruling(changes=changes)
    raise IllegalMoveError(
        {
            "undo": tr("there is nothing to undo"),
            "redo": tr("there is nothing to redo"),
            "end-round": tr("the round is already over"),
            "next-round": tr("no further round is due yet"),
            "play-off": tr("there is no tie to play off"),
            "accept-all": tr("no call is in doubt"),
        }[tap.do]
    )


def _guesses(state: State) -> tuple[Change, ...]:
    """Return changes that confirm each call that is asked about or leaves the score unsure."""
    asked = {question.about for question in state.questions}
    return tuple(
        Change(target=turn.id, match=turn.match, player=turn.player)
        for played in state.rounds
        for turn in played.turns
        if turn.id in asked or "verdict" in turn.doubts or (turn.player and turn.doubts_the_score)
    )


def _turn(state: State, tap: AddTurn) -> Turn:
    _check_playing(state, tap.player)
    if state.round.over and tap.after is None:
        raise IllegalMoveError(tr("the round is over"))
    faces = [parse_face(card) for card in tap.cards if card]
    if tap.match is None and len(faces) < 2:
        raise IllegalMoveError(tr("name both cards, or say whether they are a pair"))
    match = state.variant.rule.matches(*faces) if tap.match is None else tap.match
    player = tap.player or (None if state.variant.is_old_maid else state.round.up_next)
    _check_member(state, player, tap.member)
    return Turn(player=player, cards=tap.cards, match=match, after=tap.after, member=tap.member)


def _check_member(state: State, team: str | None, member: str | None) -> None:
    if member is not None and member not in state.variant.teams.get(team or "", ()):
        raise IllegalMoveError(tr("“{member}” is not in that team", member=member))


def _renames(state: State, tap: Seat) -> dict[str, str]:
    """Map old names to new. A name that has only changed seats, or is taken, is no renaming."""
    pending = state.round.seating.renamed if state.round.seating else {}
    typed = {folded(name): name for name in tap.players}
    renames: dict[str, str] = {}
    for old in (name for name in state.totals if name not in tap.players):
        shown = pending.get(old, old)
        new = typed.get(folded(old)) or typed.get(folded(shown)) or tap.renamed.get(shown)
        if new in tap.players and new not in state.totals and new not in renames.values():
            renames[old] = new
    return renames


def unscored_round(state: State) -> Round:
    return next((played for played in state.rounds if played.lacks_score), state.round)


def _joined(state: State, tap: ScoreSoFar) -> Joined:
    _check_playing(state, *tap.scores)
    played, pairs = unscored_round(state), sum(tap.scores.values())
    if state.variant.is_old_maid:
        raise IllegalMoveError(tr("pairs score only in Pelmanism"))
    if played.most_pairs is not None and pairs > (most := played.most_pairs - len(played.pairs)):
        raise IllegalMoveError(
            tr(
                "that makes {pairs} pairs, but at most {most} can have been won",
                pairs=pairs,
                most=most,
            )
        )
    return Joined(pairs=pairs, scores=tap.scores)


def _losers(state: State, tap: NameLosers) -> Losers:
    _check_playing(state, *tap.players)
    if tap.round is not None and not 1 <= tap.round <= len(state.rounds):
        raise IllegalMoveError(tr("there is no round {round}", round=tap.round))
    played, players = state.rounds[(tap.round or 0) - 1], tuple(dict.fromkeys(tap.players))
    held = max(played.cards_held, 0)
    # Cards that were removed unseen can leave none, and then a pair that was missed goes unnoticed.
    may_be_none = not held or (played.variant.remove_unseen and held % 2 == 0)
    if len(players) > held or not (players or may_be_none):
        who = (
            tr("{count} players cannot lose", count=len(players))
            if players
            else tr("somebody has lost")
        )
        raise IllegalMoveError(
            ntr(
                "{count} card should be left in hand, so {who}",
                "{count} cards should be left in hand, so {who}",
                held,
                who=who,
            )
        )
    return Losers(players=players)


def _shown(state: State, tap: Show) -> Shown:
    variant, count = state.variant, len(tap.cards)
    if not variant.is_old_maid:
        raise IllegalMoveError(tr("cards are shown only in Old Maid"))
    if tap.purpose == "removed" and count != variant.remove_unseen:
        raise IllegalMoveError(
            tr(
                "{remove_unseen} cards were removed, but {count} are shown",
                remove_unseen=variant.remove_unseen,
                count=count,
            )
        )
    if tap.purpose == "recount" and variant.rule.stranded(map(parse_face, tap.cards)):
        raise IllegalMoveError(
            tr("the {count} cards seen do not all pair up: spread them out further", count=count)
        )
    if tap.purpose == "held":
        held = variant.dealt - 2 * state.round.pairs_made
        if variant.rule.pairs_in(map(parse_face, tap.cards)):
            raise IllegalMoveError(tr("two of those cards are a pair, so play goes on"))
        if count != held:
            raise IllegalMoveError(
                tr("{held} cards should be in hand, but {count} are shown", held=held, count=count)
            )
    return Shown(purpose=tap.purpose, cards=tap.cards)


def _knock_on(state: State, call: Call, change: Change) -> list[Change]:
    """Return changes that guess again at the later turns whose player was guessed from this one.

    Turns that were sure, ruled on or asked about stay with those who played them.
    """
    played = state.rounds[call.first.round - 1]
    if state.variant.is_old_maid or call.foul or call.struck or change.alone:
        return []
    later = [*takewhile(lambda turn: turn is not call, reversed(played.turns))][::-1]
    asked = {question.about for question in state.asked if question.topic == "player"}
    changes = []
    previous = call.amended(change, "person", state.variant.rule)
    for turn in later:
        in_doubt = previous.doubts - {"cards"} or previous.struck
        if "player" not in turn.doubts or turn.id in asked or in_doubt:
            break
        # Other turns may have gone unwatched beside one whose cards were not seen.
        if previous.player not in played.players or not (previous.faces and turn.faces):
            break
        one_flip = state.variant.one_flip
        player = next_to_flip(played.players, previous.player, previous.scores, one_flip)
        changes.append(Change(target=turn.id, player=player))
        previous = turn.amended(changes[-1], "person", state.variant.rule)
    return changes
