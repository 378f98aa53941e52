"""Which detection is which place, and what each place then says."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.frames import SPOTS, cells, cells_of, dealt, outline, view_of, with_card
from vision.faces import SURE
from vision.geometry import grown
from vision.observation import Hand
from vision.reading.network import shipped_weights
from vision.reading.sighting import Sighting
from vision.tracking.background import Background
from vision.tracking.cover import Segmenter
from vision.tracking.hands import Hands
from vision.tracking.places import Places
from vision.tracking.track import Detection, Findings

TABLE, HERE, THERE = dealt(), SPOTS[0], SPOTS[1]
HAND = Hand(HERE, (0.6, 0), (0, 0.2, 0.5))


def found(reading, spot=HERE, showing=1.0, is_clear=True, laid=0.0, hand=None):
    reading = {reading: 0.999} if isinstance(reading, str) else reading
    return Detection(Sighting(outline(spot), reading, showing), outline(spot), is_clear, laid, hand)


def see(places, time, *detections):
    places.take(view_of(TABLE, time), detections)
    return [(place.id, place.face) for place in places.all]


@pytest.fixture
def places():
    places = Places()
    see(places, 0, found("back"), found("back", THERE))
    return places


def test_a_place_keeps_its_id_as_its_card_is_turned_taken_and_put_back(places):
    assert see(places, 1, found("AS", (73, 37), laid=1, hand=HAND)) == [(1, "AS"), (2, "back")]
    assert (places.all[0].since, places.all[0].hand) == (1, HAND)
    places.lose(places.tracks[0], view_of(TABLE, 2), cells_of(HERE), HAND)
    assert places.all[0].is_bare
    assert see(places, 3, found("back", laid=3)) == [(1, "back"), (2, "back")]


def test_a_card_that_is_seen_again_as_it_was_leaves_the_very_same_places(places):
    before = places.all
    see(places, 1, found("back", THERE), found("back"))
    assert places.all is before


def test_a_thing_like_a_back_is_doubted_until_a_pack_is_in_sight(places):
    assert [place.reading["back"] < SURE for place in places.all] == [True, True]
    see(places, 1, found("AS", SPOTS[2], laid=1))
    assert all(place.reading[place.face] >= SURE for place in places.all)


def test_a_card_elsewhere_has_a_new_place_but_a_poor_glimpse_has_none(places):
    glimpses = found({"KD": 0.6}, SPOTS[6], showing=0.2), found("back", SPOTS[7], showing=0.5)
    assert see(places, 1, found("AS", SPOTS[5]), *glimpses)[2:] == [(3, "AS")]


@pytest.mark.parametrize("size", [0.7, 0.95])
@pytest.mark.parametrize("order", [1, -1])
def test_a_card_that_is_found_twice_has_one_place_whichever_comes_first(places, size, order):
    see(places, 1, found("4C", laid=1))
    by_a_corner = replace(found("4C", showing=0.1), outline=grown(outline(HERE), size))
    assert see(places, 2, *[found("4C"), by_a_corner][::order]) == [(1, "4C"), (2, "back")]


def test_a_good_look_outweighs_a_poor_one_whichever_comes_first(places):
    poor = {"AC": 0.55, "AS": 0.4}
    see(places, 1, found(poor, showing=0.6, is_clear=False, laid=1), found("KS", THERE, laid=1))
    see(places, 1.2, found("AS"), found({"KC": 0.55, "KS": 0.4}, THERE, showing=0.6))
    assert [place.reading for place in places.all] == [{"AS": 0.999}, {"KS": 0.999}]
    assert [place.since for place in places.all] == [1, 1]


def test_a_back_is_misread_as_no_face_while_the_table_there_stays_as_it_was(places):
    assert see(places, 2, found("joker"))[0] == (1, "back")
    assert see(places, 3, found("joker", laid=2.5))[0] == (1, "joker")


def test_fingers_on_a_back_are_no_picture_until_most_of_it_has_changed(places):
    under_a_hand = found("picture-3", is_clear=False, laid=1)
    assert see(places, 1, replace(under_a_hand, mostly_laid=-9))[0] == (1, "back")
    assert see(places, 2, replace(under_a_hand, mostly_laid=2))[0] == (1, "picture-3")


def test_many_doubtful_looks_do_not_add_up_to_a_sure_one(places):
    for time in range(1, 9):
        see(places, time, found({"AS": 0.8, "AC": 0.2}, laid=1))
    assert places.all[0].reading["AS"] == pytest.approx(0.8)


def test_a_card_is_held_until_it_is_seen_lying_clear(places):
    see(places, 1, found("AS", SPOTS[5], is_clear=False))
    assert places.all[2].held
    see(places, 2, found("AS", SPOTS[5]))
    assert not places.all[2].held


def test_a_card_under_a_hand_is_as_it_was_and_covered(places):
    places.feel(view_of(TABLE, 1), cells_of(HERE), cells(), [])
    assert [(place.face, place.covered) for place in places.all] == [
        ("back", True),
        ("back", False),
    ]
    places.feel(view_of(TABLE, 2), cells(), cells(), [])
    assert not places.all[0].covered


def test_a_place_that_has_changed_wants_a_look_once_nothing_is_in_the_way(places):
    view = view_of(TABLE, 1)
    assert places.wanting_a_look(view, cells()) == []
    places.feel(view, cells(), cells_of(HERE), [])
    assert places.wanting_a_look(view, cells_of(HERE)) == []
    assert len(places.wanting_a_look(view, cells())) == 1


@pytest.mark.parametrize(("frames", "looks"), [(1, 0), (9, 1)])
def test_a_card_on_which_fingers_have_lingered_is_looked_at_again(places, frames, looks):
    for number in range(frames):
        places.feel(view := view_of(TABLE, 1 + number / 10), cells(), cells(), [HAND])
    assert len(places.wanting_a_look(view, cells())) == looks


def test_a_card_that_looks_different_for_a_moment_is_disturbed(places):
    places.feel(view_of(TABLE, 1), cells(), cells_of(HERE), [])
    assert [place.disturbed for place in places.all] == [1, None]


def test_on_a_heap_another_face_is_another_card_and_the_one_beneath_is_not_gone():
    heap = Places()
    see(heap, 1, found("AS"))
    assert see(heap, 3, found("KH", (72, 36), laid=3)) == [(1, "AS"), (2, "KH")]
    heap.lose(heap.tracks[0], view_of(TABLE, 3), cells_of(HERE), None)
    heap.feel(view_of(TABLE, 3.1), cells(), cells(), [])
    assert [(place.face, place.covered) for place in heap.all] == [("AS", True), ("KH", False)]


@pytest.mark.parametrize(("was_turned_aside", "face"), [(True, "bare"), (False, "back")])
def test_a_back_that_a_face_laps_over_has_gone_if_the_rest_has_changed(
    places, was_turned_aside, face
):
    aside = HERE[0] - 12, HERE[1]
    see(places, 1, found("AS", aside, laid=1))
    changed = cells_of(aside) | (cells_of(HERE) if was_turned_aside else cells())
    places.lose(places.tracks[0], view_of(TABLE, 1), changed, None)
    assert places.all[0].face == face


def test_a_back_is_sure_only_once_it_has_lain_clear():
    places = Places()
    see(places, 1, found("back", is_clear=False), found("AS", THERE))
    assert places.all[0].reading["back"] < 0.9
    see(places, 2, found("back"))
    assert places.all[0].reading == {"back": 0.999}


def test_places_that_are_long_bare_are_not_kept_for_ever():
    places = Places()
    for number in range(200):
        see(places, number, found("AS", (50 * number, 35)))
        places.lose(places.tracks[-1], view_of(TABLE, number), cells(), None)
    assert len(places.all) < 100
    assert places.all[-1].id == 200


def after_a_hand(now):
    """Whether a face that lay clear wants a look, once a hand has left the table as `now`."""
    before, places = with_card(TABLE, HERE, up=True), Places()
    see(places, 0, *(found("back", spot) for spot in SPOTS))
    table = Background(Segmenter(shipped_weights()), before, 0)
    looked_at = Findings([found("AS", laid=1)], in_view=places.tracks[:1])
    places.update(view_of(before, 1), looked_at, table, Hands())
    places.feel(view_of(before, 2), cells_of(HERE), cells(), [])
    assert not places.tracks[0].is_settled
    view = view_of(now := np.uint8(now(before)), 3)
    places.confirm(view, Background(Segmenter(shipped_weights()), now, 3))
    return bool(places.wanting_a_look(view, cells()))


@pytest.mark.parametrize("light", [1, 0.85])
def test_a_card_that_looks_as_it_did_needs_no_reading(light):
    assert not after_a_hand(lambda before: before * light)


@pytest.mark.parametrize(
    "now",
    [
        lambda before: TABLE,
        lambda before: dealt(spots=SPOTS[1:]),
        lambda before: cv2.circle(before.copy(), (HERE[0], HERE[1] + 8), 2, (30, 30, 30), -1),
        lambda before: np.roll(before, 1, axis=1),
    ],
    ids=["turned back", "taken", "one more pip", "shifted"],
)
def test_a_card_that_looks_any_different_is_read_again(now):
    assert after_a_hand(now)
