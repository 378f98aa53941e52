"""The simulator's truth, against every frame that each role can fetch in mid-round."""

import io
import zipfile
from contextlib import ExitStack, closing
from itertools import takewhile

import av
import cv2
import numpy as np
import pytest

from datasets.films import fans, untidy_old_maid
from datasets.films.habits import Filming, Habit
from datasets.films.pelmanism import film_pelmanism
from datasets.films.stage import Style
from datasets.films.untidy_old_maid import film_old_maid
from datasets.films.visibility import points_of
from referee.dashboard.keys import Role
from referee.record.evidence import Exhibit
from referee.record.settings import Preferences
from referee.rules import GameKind, MatchRule, Variant
from tests.support.command import eventually
from tests.support.films import scripted
from tests.support.routes import device
from vision.geometry import project, resized
from vision.reading.joining import is_face_up
from vision.sources.video import VideoFile

CLIP_SIDE = 640


def pictures_in(data):
    """Each frame of a clip or a JPEG, with its time."""
    with av.open(io.BytesIO(data)) as film:
        return [(f.time or 0, f.to_ndarray(format="bgr24")) for f in film.decode(video=0)]


def grey(image, side=CLIP_SIDE):
    return cv2.cvtColor(resized(image, side / max(image.shape)), cv2.COLOR_BGR2GRAY)


class Table:
    """Plays a film to a running referee, and says which cards can be read in what it serves."""

    def __init__(self, server, film):
        self.film, self.app, self.filmed, self.frames = film, server.app, {}, film.frames()
        self.app.start(film.variant)
        self.live = self.app.live_game
        self.path = f"/api/games/{self.live.id}/calls"

    def play(self, until):
        """Yields each frame's time, once the referee has seen it."""
        for frame in self.frames:
            self.filmed[frame.time] = grey(frame.image)
            self.live.see(frame, Preferences())
            yield frame.time
            if frame.time > until:
                return

    def readable(self, picture, time):
        """The faces of which `picture` shows a corner index, as it was filmed at `time`."""
        film, filmed, moment, faces = self.film, self.filmed[time], time + self.film.start, set()
        served = cv2.resize(grey(picture), filmed.shape[::-1], interpolation=cv2.INTER_AREA)
        view = np.diag([scale := CLIP_SIDE / max(film.camera.size), scale, 1])
        view = view @ film.camera.shift(moment) @ film.view
        for piece in film.pieces:
            is_up = np.cos(np.pi * piece.pose.at(moment)[3]) < -0.3
            if piece.face and piece.is_present(moment) and is_up:
                for index in points_of(piece, moment)[:2]:
                    [(x, y)] = project(index, view).astype(int)
                    patch = np.s_[max(y - 5, 0) : max(y + 6, 0), max(x - 4, 0) : max(x + 5, 0)]
                    is_there = is_kept(served[patch], filmed[patch])
                    if is_there and self.is_in_view(piece, index, moment):
                        faces.add(piece.face.code)
        return faces

    def is_in_view(self, piece, point, moment):
        def covers(other):
            x, y, angle, _ = other.pose.at(moment)
            cos, sin = np.cos(angle), np.sin(angle)
            offset = (point - (x, y)) @ np.array([[cos, -sin], [sin, cos]])
            return (np.abs(offset) < np.array(other.size) / 2 + 0.08).all()

        order = self.film.pieces.index
        above = (
            other
            for other in self.film.pieces
            if other.is_present(moment)
            if (other.layer(moment), order(other)) > (piece.layer(moment), order(piece))
        )
        under_an_arm = any(arm.covers(point[None], moment)[0] for arm in self.film.arms)
        return not (under_an_arm or any(map(covers, above)))

    def readable_in_clip(self, data, call):
        """The clip is laid over the film where most of its pixels agree."""
        clip, times = pictures_in(data), np.array([*self.filmed])
        small = [grey(picture)[::3, ::3].astype(np.int16) for _, picture in clip]

        def filmed_at(start):
            return [times[np.abs(times - start - time).argmin()] for time, _ in clip]

        def agreement(start):
            pairs = zip(small[::2], filmed_at(start)[::2], strict=True)
            return sum((abs(a - self.filmed[t][::3, ::3]) < 8).sum() for a, t in pairs)

        starts = times[(times > call.first.time - 9) & (times < call.first.time)]
        moments = filmed_at(max(starts, key=agreement))
        return [self.readable(picture, t) for (_, picture), t in zip(clip, moments, strict=True)]

    def calls(self):
        """Those whose clips have been cut."""
        calls = [
            c for c in self.live.game.state.calls.values() if c.first.time < max(self.filmed) - 2
        ]
        eventually(lambda: all(self.live.exhibit(call.id, Exhibit.CLIP) for call in calls))
        return calls


def is_kept(served, filmed):
    if min(filmed.shape) < 7 or filmed.std() < 10:
        return False
    return served.std() > 0.5 * filmed.std() and np.corrcoef(served.flat, filmed.flat)[0, 1] > 0.7


@pytest.fixture
def fetch(server):
    """Gives all the different answers that the roles get."""
    with ExitStack() as stack:
        devices = [stack.enter_context(device(server, role)) for role in Role]
        yield lambda path: {
            answer.content for d in devices if (answer := d.get(path, timeout=60)).is_success
        }


def small_game(art):
    return scripted(art)


def hasty_game(art):
    habits = frozenset({Habit.EARLY_START, Habit.TWO_HANDS, Habit.SHOWN_IN_HAND})
    style = Style(brisk=True, size=(640, 360), habits=habits, filming=frozenset({Filming.SWAY}))
    return film_pelmanism(art, 1, Variant(players=("A", "B"), ranks="Q-A"), style)


def bumped_game(art):
    film = scripted(art)
    for turn in film.truth.turns[:4]:
        film.camera.bump(turn.time + 0.9, force=2.2, seconds=0.8)
    return film


@pytest.mark.parametrize(
    "staged",
    [small_game, *(pytest.param(g, marks=pytest.mark.slow) for g in (hasty_game, bumped_game))],
)
def test_a_clip_of_pelmanism_shows_no_other_card_in_play(art, server, host, fetch, staged):
    table = Table(server, film := staged(art))
    list(table.play(until=film.truth.turns[-3].time + 2.5))
    calls = table.calls()
    assert len(calls) >= 3
    for call in calls:
        if not call.match:
            host.post("api/game/taps", json={"do": "spoil", "call": call.id}).raise_for_status()
        won = {
            card
            for t in film.truth.turns
            if t.scored and t.time < call.first.time
            for card in t.cards
        }
        [clip] = fetch(f"{table.path}/{call.id}/clip.mp4")
        shown = set().union(*table.readable_in_clip(clip, call))
        assert shown - won <= set(call.cards), call
        assert shown & set(call.cards), call

    host.delete("api/game").raise_for_status()
    report = host.get(f"api/games/{table.live.id}/reports/{call.id}/file").raise_for_status()
    assert zipfile.ZipFile(io.BytesIO(report.content)).read("clip.mp4") == clip


@pytest.mark.parametrize("staged", [small_game, pytest.param(hasty_game, marks=pytest.mark.slow)])
def test_the_drawing_has_a_face_only_while_the_real_table_shows_it(art, server, fetch, staged):
    def up_at(time):
        moments = [time + film.start - ago for ago in (0, 0.2, 0.4)]
        up = (p for p in film.pieces for m in moments if np.cos(np.pi * p.pose.at(m)[3]) < 0)
        return {piece.face.code for piece in up if piece.face}

    table, drawn, places = Table(server, film := staged(art)), set(), set()
    for time in table.play(until=film.truth.turns[3].time + 1):
        cards = getattr(table.live.drawing, "cards", ())
        drawn |= (faces := {card.face for card in cards if card.face})
        places |= {card.id for card in cards if card.face}
        assert faces <= up_at(time), time
    assert len(drawn) >= 5
    down = places - {card.id for card in cards if card.up}
    assert down
    assert not any(fetch(f"/api/table/cards/{place}") for place in down)


class CarelessFans(fans.Fans):
    """Everybody holds a fan in view, with its faces to the camera."""

    def __init__(self, stage):
        super().__init__(stage)
        self._leans = dict.fromkeys(stage.seats, fans._FACES)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_in_old_maid_no_held_card_shows_until_the_game_is_over(
    art, eyes, server, host, fetch, monkeypatch, seed
):
    monkeypatch.setattr(untidy_old_maid, "Fans", CarelessFans)
    variant = Variant(GameKind.OLD_MAID, ("A", "B", "C"), ranks="Q-A", passing=seed == 1)
    style = Style(True, size=(640, 360), own_piles=seed == 2, habits=frozenset({Habit.SAME_JUMPER}))
    table = Table(server, film := film_old_maid(art, seed, variant, style))

    def laid_by(time):
        """With those that are on their way down."""
        return {card for turn in film.truth.turns if turn.time < time + 1 for card in turn.cards}

    live = set()
    for time in table.play(until=film.truth.turns[3].time + 3):
        overlay = table.live.overlay
        if overlay.frame.time == time:
            [(_, picture)] = pictures_in(overlay.preview)
            live |= (shown := table.readable(picture, time))
            assert shown <= laid_by(time), time
            drawing = table.live.drawing
            assert {card.face for card in getattr(drawing, "cards", ())} <= {None, *laid_by(time)}
            if drawing and len(table.filmed) % 10 == 0:
                read = eyes.read_photo(table.live.straightened_picture())
                assert {s.face for s in read if is_face_up(s) and s.sure} <= laid_by(time), time
    assert len(live) >= 4

    secret, calls = {face.code for face in variant.cards} - laid_by(time), table.calls()
    for call in calls:
        for clip in fetch(f"{table.path}/{call.id}/clip.mp4"):
            assert not secret & set().union(*table.readable_in_clip(clip, call)), call
        for card in ("first", "second"):
            for jpeg in fetch(f"{table.path}/{call.id}/{card}.jpg"):
                assert not secret & {s.face for s in eyes.read_photo(jpeg) if s.sure}, call

    host.post("api/game/taps", json={"do": "end-round", "insist": True}).raise_for_status()
    whole = (table.readable_in_clip(*fetch(f"{table.path}/{c.id}/clip.mp4"), c) for c in calls)
    assert any(secret & shown for clip in whole for shown in clip)


def test_the_clip_of_a_pair_in_another_simulators_film_hides_the_miss_before(
    shared, eyes, server, host
):
    server.app.start(Variant(players=("A", "B"), ranks="9-A", match=MatchRule.COLOUR))
    live = server.app.live_game
    with closing(VideoFile(shared / "check/homes/bumped-camera.mp4")) as film:
        for frame in takewhile(lambda frame: frame.time < 49, film.frames()):
            live.see(frame, Preferences())
    [call] = (pair for pair in live.game.state.round.pairs if {*pair.cards} == {"9H", "9D"})
    eventually(lambda: live.exhibit(call.id, Exhibit.CLIP))
    clip = host.get(f"api/games/{live.id}/calls/{call.id}/clip.mp4").content
    read = (s for _, picture in pictures_in(clip)[::3] for s in eyes.read_photo(picture))
    assert {s.face for s in read if is_face_up(s) and s.sure} == {"9H", "9D"}
