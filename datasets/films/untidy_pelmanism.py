"""Rounds of Pelmanism by players with habits: who does what, and when."""

import math
from collections.abc import Sequence
from dataclasses import replace

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.films import moves
from datasets.films.actors import Piece
from datasets.films.film import Film, TrueTurn
from datasets.films.grid import Grid
from datasets.films.habits import Filming, Habit
from datasets.films.people import seating
from datasets.films.piles import Piles
from datasets.films.stage import Style
from datasets.films.turns import TurnDirector
from datasets.films.untidy_stage import UntidyStage
from referee.rules import Foul, Pelmanism, Variant
from referee.rules.pelmanism import best_choice

_FORGETS = 0.03
_FOULS_AT_A_MISS = (
    Foul.INVALID_PAIR,
    Foul.THIRD_CARD,
    Foul.PEEK,
    Foul.MOVED_CARD,
    Foul.MOVED_CARD,
    Foul.MISSING_CARD,
)


class UntidyDirector:
    """Stages one round, and keeps the truth of it. The stage's time is when the cards are still."""

    def __init__(self, art: Art, seed: int, variant: Variant, style: Style) -> None:
        self.chance = chance = Chance(seed)
        self.style, self.players = style, variant.players
        is_portrait = style.size[1] > style.size[0]
        seats = seating(chance, len(self.players), style.habits, is_portrait)
        self.layout = layout = Grid(chance, len(variant.cards), style, seats)
        self.stage = UntidyStage(art, chance, variant, style, layout.span, layout.area, seats)
        self.turns, self.piles = TurnDirector(self.stage, layout), Piles(self.stage, layout)
        self.truth = self.stage.film.truth
        self.game = Pelmanism(variant, chance.sample(variant.cards.faces, len(variant.cards)))
        self.cards: list[Piece] = []
        self._helper = chance.choice(self.players)
        self._turns_a_match_back = Habit.MATCH_TURNED_BACK in style.habits
        self._lying: tuple[str, Sequence[Piece]] | None = None
        """A pair that has been won but not yet taken, and its winner."""
        self._still_up: tuple[float, Sequence[Piece]] | None = None
        """A miss that is slow to be turned back, and when the next player may start."""

    def play(self) -> Film:
        stage, chance, game = self.stage, self.chance, self.game
        self._deal()
        pairs, known = len(self.cards) // 2, set[int]()
        if Habit.LATE_CAMERA in self.style.habits:
            unseen = chance.randint(1, max(1, pairs // 3))
            while self._pairs_won() < unseen:
                self._play_turn(known)
            self._start_the_camera()
            pairs -= unseen
        events, played = stage.schedule(2, pairs - 1), 0
        closes_up = Habit.CLOSED_UP in self.style.habits
        while not game.over:
            for event in [event for event, turn in events.items() if turn == played]:
                self._interrupt(event)
            if closes_up and played and len(game.layout) <= 0.65 * len(self.cards):
                closes_up = not self._close_up()
            elif played > 1 and stage.does(Habit.TIDIED, 0.2):
                self._tidy()
            if self.style.rough and played and chance.happens(0.1):
                stage.mishap(stage.time)
            self._play_turn(known)
            played += 1
        self._collect()
        self.truth.scores = {name: len(pile) for name, pile in game.piles.items()}
        stage.time += 1
        self.truth.round_ends.append(stage.time)
        return stage.wrap()

    def _pairs_won(self) -> int:
        return (len(self.cards) - len(self.game.layout)) // 2

    def _deal(self) -> None:
        stage, layout, (dealer, _) = self.stage, self.layout, self.stage.hands[self.players[-1]]
        in_view = stage.does(Habit.DEALT_IN_VIEW)
        for place, face in self.game.layout.items():
            angle = self.chance.angle() if layout.is_scatter else self.chance.gauss(0, 0.03)
            piece = stage.card(face, stage.lap(dealer) if in_view else layout.spots[place], angle)
            layout.places[piece], self.turns.angles[piece] = place, angle
            self.cards.append(piece)
        if in_view:
            time = stage.reach(dealer, 1.5, stage.lap(dealer))
            for place, piece in enumerate(self.cards):
                # Only the next few cards of the pack in the dealer's hand are drawn.
                for held in self.cards[place + 2 if place else 0 : place + 3]:
                    held.pose.values[0][:2] = dealer.tip.at(time)
                    held.absent.append((-math.inf, time))
                start, time = time, stage.reach(dealer, time, layout.home(piece))
                for held in self.cards[place : place + 3]:
                    held.move(start, time, layout.home(piece))
                time += 0.1
            stage.time = stage.withdraw(dealer, time)
        elif stage.does(Habit.STUDIED_FIRST):
            self._study()
        stage.time += 2

    def _study(self) -> None:
        """The cards lie face up, and then one player or all of them turn them down."""
        stage, chance = self.stage, self.chance
        turners = self.players if chance.happens(0.5) else self.players[-1:]
        free = dict.fromkeys(turners, chance.uniform(2, 6))
        for piece in self.cards:
            piece.pose.values[0][3] = 1
            name = min(free, key=lambda n: math.dist(stage.hands[n][0].shoulder, piece.spot))
            hand, angle = stage.hands[name][0], self.turns.angles[piece]
            free[name] = moves.turn_to(stage, hand, free[name], piece, piece.spot, angle)
        stage.time = max(stage.withdraw(stage.hands[n][0], time) for n, time in free.items())

    def _start_the_camera(self) -> None:
        self._collect()
        self.stage.time += 0.3
        self.stage.film.start = self.stage.time
        self.stage.does(Habit.LATE_CAMERA)
        self.truth.earlier = {name: len(pile) for name, pile in self.game.piles.items()}
        self.stage.time += self.chance.uniform(0.3, 1.5)

    def _interrupt(self, event: Habit | Filming) -> None:
        self._still_up = None
        self.stage.interrupt(event)

    def _play_turn(self, known: set[int]) -> None:
        """`known` is the places that the players remember, and is kept up to date."""
        chance, game = self.chance, self.game
        known -= {place for place in sorted(known) if chance.happens(_FORGETS)}
        unknown = [place for place in game.layout if place not in known]
        first, second = best_choice(game, known, iter(chance.sample(unknown, len(unknown))))
        is_match = game.variant.rule.matches(game.layout[first], game.layout[second])
        foul = None
        if len(game.layout) > 4 and len(self.truth.turns) > 3:
            if not is_match and chance.happens(self.style.fouls):
                foul = chance.choice(_FOULS_AT_A_MISS)
            elif is_match and len(self.players) > 1 and chance.happens(self.style.fouls / 4):
                foul = Foul.WRONG_PILE
        self._turn(first, second, is_match, foul)
        known |= {first, second}

    def _turn(self, first: int, second: int, is_match: bool, foul: Foul | None) -> None:
        stage, player, pair = self.stage, self.game.player, (self.cards[first], self.cards[second])
        spare = [self.cards[place] for place in self.game.layout if place not in (first, second)]
        if foul:
            self._collect()
        if foul in (Foul.PEEK, Foul.MISSING_CARD):
            self._meddle(player, self.chance.choice(spare), foul)
        is_tipped = not is_match and not foul and stage.does(Habit.TIPPED_MISSES, 0.3)
        time = self._choose(player, pair[0], spare, may_start_early=not is_tipped)
        if is_tipped:
            shown = self.turns.tip(player, time, pair)
        else:
            shown = self.turns.show(player, time, pair, is_fair=not foul)
        is_taken = is_match and (bool(foul) or not self._turns_match_back())
        flip = self.game.flip(first, second, is_taken)
        codes = flip.faces[0].code, flip.faces[1].code
        stage.time = shown.end
        is_left = is_taken and not foul and self._leaves_lying(player, pair)
        if is_left:
            shown.displays = [replace(each, end=each.end + 3) for each in shown.displays]
        elif is_taken:
            if not pair[0].face_up and not pair[1].height.last[0] and self.chance.happens(0.6):
                stage.time = self.turns.look_at(player, stage.time, pair[0], pair[1:])
            self._take(player, pair, wrongly=foul is Foul.WRONG_PILE)
        elif foul in (Foul.THIRD_CARD, Foul.INVALID_PAIR, Foul.MOVED_CARD):
            self._put_back_wrongly(player, pair, spare, foul)
        elif not is_tipped:
            self._put_back(player, pair, may_dawdle=not is_match and not foul)
        turn = TrueTurn(shown.second_at, player, codes, is_match, scored=is_taken)
        stage.record(turn, shown.displays)
        hand, _ = stage.hands[player]
        stage.withdraw(hand, min(stage.time, max(hand.tip.times[-1], shown.end)))
        stage.time += self.chance.uniform(0, 0.3) + 0.4 * (stage.pace - 1)
        if self._lying and not is_left and not self._still_up and self.chance.happens(0.6):
            self._collect()

    def _turns_match_back(self) -> bool:
        """Once in a game, when the camera is running."""
        is_filmed = Habit.LATE_CAMERA not in self.style.habits or self.stage.film.start > 0
        if self._turns_a_match_back and is_filmed and self.stage.does(Habit.MATCH_TURNED_BACK, 0.4):
            self._turns_a_match_back = False
            return True
        return False

    def _choose(
        self, player: str, first: Piece, spare: Sequence[Piece], may_start_early: bool
    ) -> float:
        """The time at which the player reaches for the first card."""
        stage, chance, still_up = self.stage, self.chance, self._still_up
        self._still_up = None
        if still_up and may_start_early:
            time, miss = still_up
            is_untouched = first.pose.times[-1] < time and first not in miss
            if is_untouched and all(math.dist(first.spot, piece.spot) > 2 for piece in miss):
                stage.does(Habit.EARLY_START)
                return time
        if stage.does(Habit.HEAD_OVER_TABLE, 0.22):
            stage.time = stage.lean_over(player, stage.time)
        if spare and stage.does(Habit.HOVERING, 0.4):
            spots = [piece.spot for piece in chance.choices(spare, k=chance.randint(1, 3))]
            stage.time = moves.hover(stage, stage.hands[player][0], stage.time, spots)
        return stage.time

    def _put_back(self, player: str, pair: Sequence[Piece], may_dawdle: bool) -> None:
        stage, (hand, other) = self.stage, self.stage.hands[player]
        time, lying, turner = stage.time, [piece for piece in pair if piece.face_up], player
        if pair[1].height.last[0] > 0:
            time = self.turns.turn_back(hand, time, lying.pop())
        if player != self._helper and stage.does(Habit.ONE_TURNS_BACK, 0.9):
            stage.withdraw(hand, time)
            turner, (hand, other) = self._helper, stage.hands[self._helper]
        is_hurried = may_dawdle and self.game.player not in (player, turner)
        if is_hurried and Habit.EARLY_START in self.style.habits:
            self._still_up = time, pair
            time += self.chance.uniform(0.5, 1.0) * stage.pace
        ends = [time]
        if len(lying) == 2 and stage.does(Habit.TWO_HANDS, 0.5):
            side = other.shoulder - hand.shoulder
            lying.sort(key=lambda piece: float(piece.spot @ side))
            ends.append(self.turns.turn_back(other, time, lying.pop()))
            stage.withdraw(other, ends[-1])
        for piece in self.chance.sample(lying, len(lying)):
            time = self.turns.turn_back(hand, time, piece)
        if turner != player:
            stage.withdraw(hand, time)
        stage.time = max(time, *ends)

    def _put_back_wrongly(
        self, player: str, pair: Sequence[Piece], spare: Sequence[Piece], foul: Foul
    ) -> None:
        stage, layout, (hand, _) = self.stage, self.layout, self.stage.hands[player]
        time, pieces, (a, b) = stage.time, list(pair), pair
        if foul is Foul.THIRD_CARD:
            clear = [p for p in spare if all(math.dist(p.spot, up.spot) > 1.1 for up in pair)]
            pieces.append(self.chance.choice(clear or spare))
            time = self.turns.look_at(player, time, pieces[-1], pair)
        elif foul is Foul.INVALID_PAIR:
            time = stage.withdraw(hand, self.piles.take(hand, time, pair, player)) + 2.5
            self.piles.give_back(player)
            for piece in (b, a):
                home = layout.home(piece)
                time = moves.carry(stage, hand, time, piece, home, self.turns.angles[piece])
        for piece in pieces:
            time = self.turns.turn_back(hand, time, piece) if piece.face_up else time
        if foul is Foul.MOVED_CARD:
            if layout.vacancies() and self.chance.happens(0.5):
                layout.places[b] = self.chance.choice(layout.vacancies())
            else:
                layout.places[a], layout.places[b] = layout.places[b], layout.places[a]
                time = moves.carry(stage, hand, time, a, layout.home(a) + 0.3)
            time = moves.carry(stage, hand, time, b, layout.home(b))
            if math.dist(a.spot, layout.home(a)) > 0.35:
                time = moves.carry(stage, hand, time, a, layout.home(a))
        self.truth.fouls.append((time, foul))
        stage.time = stage.withdraw(hand, time) + 1.5

    def _meddle(self, player: str, piece: Piece, foul: Foul) -> None:
        """Peek at a card, or take one away for a while, between turns."""
        stage, (hand, _) = self.stage, self.stage.hands[player]
        if foul is Foul.PEEK:
            time = self.turns.look_at(player, stage.time + 1, piece, ())
            time = self.turns.turn_back(hand, time, piece)
        else:
            time = moves.carry(stage, hand, stage.time + 1, piece, stage.lap(hand))
            piece.absent.append((time, time + 6))
            time = moves.carry(stage, hand, time + 6, piece, self.layout.home(piece))
        self.truth.fouls.append((time, foul))
        stage.time = stage.withdraw(hand, time) + 1.2

    def _leaves_lying(self, player: str, pair: Sequence[Piece]) -> bool:
        """Only a pair that lies in its own places is left, and one at a time."""
        in_place = all(math.dist(piece.spot, self.layout.home(piece)) < 0.25 for piece in pair)
        is_held = pair[1].height.last[0] > 0 or not pair[0].face_up
        if (
            self._lying
            or is_held
            or not in_place
            or not self.stage.does(Habit.PAIR_LEFT_LYING, 0.5)
        ):
            return False
        self._lying = player, pair
        return True

    def _collect(self) -> None:
        """Have any pair that was left lying taken by its winner, and let the next player wait."""
        self._still_up = None
        if self._lying:
            (player, pair), self._lying = self._lying, None
            self._take(player, pair, wrongly=False)
            self.stage.withdraw(self.stage.hands[player][0], self.stage.time)

    def _take(self, player: str, pair: Sequence[Piece], wrongly: bool) -> None:
        stage, (hand, _) = self.stage, self.stage.hands[player]
        others = [name for name in self.players if name != player]
        owner = self.chance.choice(others) if wrongly else player
        stage.time = self.piles.take(hand, stage.time, pair, owner)
        for piece in pair:
            del self.layout.places[piece]
        if wrongly:
            self.truth.fouls.append((stage.time, Foul.WRONG_PILE))
            stage.time = stage.withdraw(hand, stage.time) + 1.5
        elif stage.does(Habit.PAIRS_COUNTED, 0.35):
            stage.time = self.piles.count(hand, stage.time, player)

    def _tidy(self) -> None:
        """Somebody straightens the cards that are furthest out of place."""
        self._collect()
        layout = self.layout
        cards = sorted(layout.places, key=lambda piece: -math.dist(piece.spot, layout.home(piece)))
        self._slide_home(cards[: self.chance.randint(3, 5)])

    def _close_up(self) -> bool:
        """Somebody slides the cards of each row together. Returns whether any had to move."""
        self._collect()
        cards = self.layout.close_up()
        if cards and self.stage.does(Habit.CLOSED_UP):
            self._slide_home(cards)
        return bool(cards)

    def _slide_home(self, cards: Sequence[Piece]) -> None:
        stage, (hand, _) = self.stage, self.stage.hands[self.chance.choice(self.players)]
        time = stage.time + 0.5
        for piece in cards:
            spot = stage.nudged(self.layout.home(piece), 0.03)
            time = moves.carry(stage, hand, time, piece, spot, self.turns.angles[piece])
        stage.time = stage.withdraw(hand, time)
