"""A game from round to round, and what the players may be told of the table meanwhile."""

from referee.game.entries import End, Losers, NewRound, Question
from referee.game.log import Game
from referee.rules import guidance, parse_face
from referee.rules.words import counted
from referee.umpire.decoder import Decoder
from referee.umpire.events import spell
from referee.umpire.evidence import Evidence
from referee.umpire.old_maid import OldMaid
from referee.umpire.passing import Passing
from referee.umpire.players import are_alike
from vision.faces import PICTURE, SURE
from vision.observation import Observation, Place

# Seconds.
_PUT_AWAY_IN = 7.0
_CLEARED_FOR = 2.0
_GIVEN_UP_AFTER = 20.0
_MOST_OF_A_DEAL = 0.7


def _is_plain(place: Place) -> bool:
    return place.is_face and place.face != PICTURE and place.reading[place.face] >= SURE


class Umpire:
    """Writes to the game's log whatever best explains the table that it is shown."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.table = Observation(game.time)
        self.is_looking = True
        """While it is not, cards are being shown to the camera, and are no part of play."""
        self.is_asked = False
        """While it is, some cards are held up for “Is this a pair?”, and play may go on."""
        self._evidence = Evidence(game.variant.is_old_maid)
        self.decoder = Decoder(game, self._evidence)
        self._ended_at = self._faces_seen_at = game.time
        self._is_cleared = False
        self._seats_asked: set[int] = set()
        self._dealt: set[int] = set()

    def see(self, table: Observation) -> None:
        self.table, self.game.time = table, max(table.time, 0)
        self._evidence.see(table, self.is_looking, self.is_asked)
        if self.is_looking:
            if not self.is_asked:
                self._follow_rounds()
            self.reconsider(at_once=table.posed)
        if self.deal is not None:
            self._dealt = {place.id for place in table.places if place.is_back}

    def reconsider(self, at_once: bool = False) -> None:
        """Call what follows from the table and the rulings. With `at_once`, wait for no more."""
        if self.game.state.round.number != self.decoder.round:
            self._begin_round(self.table.time)
        self.decoder.decode(self.table, at_once)
        if self.game.variant.is_old_maid:
            self._ask_about_seats()
        else:
            self._end_if_nothing_can_pair()

    def finish(self) -> None:
        """The source has ended: call whatever was waiting for a better look."""
        self._evidence.linger(self.table.time)
        self.reconsider(at_once=True)

    def _begin_round(self, time: float) -> None:
        hands = dict(zip(self.decoder.moves.names, self.decoder.beam[0].hands, strict=True))
        self._evidence.begin_round(time)
        self.decoder, self._is_cleared = Decoder(self.game, self._evidence, hands), False

    def _follow_rounds(self) -> None:
        """The next round begins with its first card, once the table has been cleared or dealt."""
        state, table = self.game.state, self.table
        if not state.round.over:
            self._ended_at = self._faces_seen_at = table.time
            return
        up = [place for place in table.places if place.is_face and not place.covered]
        if self.game.variant.is_old_maid:
            self._name_loser_by_last_card(up)
            self._is_cleared |= table.time - self._faces_seen_at > _CLEARED_FOR
            self._faces_seen_at = table.time if up else self._faces_seen_at
        else:
            dealt = sum(place.is_back and place.since > self._ended_at for place in table.places)
            self._is_cleared = dealt >= max(_MOST_OF_A_DEAL * (state.round.counted or 6), 2)
        new = [p for p in up if p.since > table.time - _CLEARED_FOR and not p.held]
        if self._is_cleared and not state.finished and 1 <= len(new) <= 2:
            self.game.add(NewRound(players=state.next_players))
            self._begin_round(min(place.since for place in new))

    def _end_if_nothing_can_pair(self) -> None:
        """For a deal that is not the pack, whose end the count of pairs cannot tell."""
        played = self.game.state.round
        if not (played.misdealt or played.joined) or played.over or not played.turns:
            return
        best, quiet = self.decoder.beam[0], self.table.time - played.turns[-1].first.time
        left = self.decoder.moves.in_play(best)
        faces = (
            self._evidence.history.remembered.get(p.id) for p in self.table.places if p.is_back
        )
        known = [parse_face(face.face) for face in faces if face and _is_plain(face)]
        if best.loose or quiet < _CLEARED_FOR:
            return
        if left < 2 or (len(known) == left and not played.variant.rule.pairs_in(known)):
            self.game.add(End(left=tuple(face.code for face in known)))
        elif played.joined and left <= len(played.players) and quiet > _GIVEN_UP_AFTER:
            self.game.add(End(sure=False))  # They are the tops of piles.

    def _ask_about_seats(self) -> None:
        """Who laid an Old Maid pair, once for each hand that is new."""
        made = self.decoder.reporter.calls
        for call_id in sorted(made.keys() - self._seats_asked):
            hands = [
                place.hand for n in self._seats_asked for place in self.places_of(n)[:1] if place
            ]
            self._seats_asked.add(call_id)
            place = self.places_of(call_id)[0]
            is_new = place and place.hand and not any(h and are_alike(place.hand, h) for h in hands)
            if is_new and made[call_id].player is None and not made[call_id].foul:
                self.game.add(Question(about=call_id, topic="seat"))

    def _name_loser_by_last_card(self, up: list[Place]) -> None:
        """While a pair is in doubt, play may not be over, and the card may be one of the next."""
        played, moves = self.game.state.round, self.decoder.moves
        is_open = played.losers is None and played.count_is_sure and not self._is_cleared
        if not (is_open and isinstance(moves, OldMaid)):
            return
        held = played.cards_held
        shown = {
            place.face: moves.who(self.decoder.beam[0], place.hand)
            for place in up
            if _is_plain(place) and parse_face(place.face) in played.remaining
        }
        losers = [player for player in shown.values() if player]
        if held > 0 and len(losers) == len(shown) == held:
            self.game.add(Losers(players=tuple(dict.fromkeys(losers))))

    def places_of(self, call_id: int) -> list[Place | None]:
        """A turn's cards as they lay, if it was called from this table."""
        call = self.decoder.reporter.calls.get(call_id)
        spells = call.spells if call and not call.foul else (None, None)
        return [self._evidence.faces.get(key) if key else None for key in spells]

    def is_showing(self, call_id: int) -> bool:
        """Whether both of a turn's cards still lie face up."""
        lying = self._evidence.history.places
        return all(
            place and place.id in lying and spell(lying[place.id]) == spell(place)
            for place in self.places_of(call_id)
        )

    @property
    def is_settled(self) -> bool:
        """Whether the table can no longer change the last call."""
        return self.table.time - self._ended_at > _PUT_AWAY_IN

    def public_places(self) -> list[Place]:
        """Those that every player may see, in the picture's pixels. A held card is a secret."""
        places = [p for p in self.table.places if not (p.covered or p.is_bare)]
        if self.game.variant.is_old_maid:
            best = self.decoder.beam[0]
            laid = {key for call in best.calls for key in call.spells}
            laid |= {card.latest for card in best.loose}
            places = [place for place in places if spell(place) in laid and not place.held]
        else:
            places = [place for place in places if place.showing > 0.45]
        return [self.table.in_picture(place) for place in places]

    @property
    def passing(self) -> tuple[str, guidance.Passing] | None:
        """In Passing Old Maid, whose move it is and which, once a card has been passed."""
        moves = self.decoder.moves
        if isinstance(moves, Passing) and moves.is_seated and not self.game.state.round.over:
            return moves.step(self.decoder.beam[0])
        return None

    @property
    def deal(self) -> tuple[int, int] | None:
        """Until Pelmanism's first flip: the cards face down, and how many should be, or else 0."""
        played, variant = self.game.state.round, self.game.variant
        if variant.is_old_maid or played.over or self.decoder.beam[0].dealt:
            return None
        due = max((played.counted or variant.dealt) - 2 * played.pairs_made, 0)
        return sum(place.is_back for place in self.table.places), due

    @property
    def layout(self) -> list[Place]:
        """The cards that were dealt face down, and are still in play."""
        dealt = set() if self.game.state.round.over else self._dealt - self.decoder.beam[0].piled
        return [place for place in self.table.places if place.id in dealt and place.is_back]

    @property
    def has_lost_the_layout(self) -> bool:
        """Whether most of the cards that should still lie there are nowhere in the picture."""
        played = self.game.state.round
        due = 0 if played.over or not played.turns else len(self._dealt) - 2 * len(played.pairs)
        return sum(not place.is_bare for place in self.table.places) < due / 2 > 2

    @property
    def status(self) -> str:
        """What the umpire is waiting for, in a few words."""
        state, best = self.game.state, self.decoder.beam[0]
        if state.round.over:
            return "the game is over" if state.finished else "waiting for the next deal"
        if self.game.variant.is_old_maid:
            if best.last and not (best.last.match or best.last.returned):
                return "waiting for those cards to be taken back"
            if (passing := self.passing) and not best.loose:
                return "{}: {}".format(*passing)
            return "one card is down" if best.loose else "waiting for a pair"
        if best.away:
            return "waiting for a card to be put back"
        if (deal := self.deal) is None:
            is_hidden = any(place.covered for place in self.table.places) and self.table.hands
            watching = "a hand is in the way" if is_hidden else "watching"
            return "one card is up" if best.loose else watching
        down, due = deal
        if down < 2:
            return "waiting for the deal"
        expected = f", where {due} are expected" if due and due != down else ""
        return f"{counted(down, 'card')} face down{expected}: waiting for the first flip"
