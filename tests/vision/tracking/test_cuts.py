from types import SimpleNamespace

from tests.support.frames import CELLS_A_CARD, SPOTS, cells, cells_of
from vision.tracking.cuts import Cuts

NOTHING, CARD = cells(), cells_of(SPOTS[4])


def arm(tip):
    return cells((tip, 28, 128, 44))


def table(covered=NOTHING, changed=NOTHING, moving=NOTHING):
    return SimpleNamespace(covered=covered, changed=changed, moving=moving)


JUMP = table(changed=CARD, moving=CARD)


def cuts_in(*frames):
    cuts = Cuts()
    return [number for number, frame in enumerate(frames) if cuts.was_cut(frame, CELLS_A_CARD)]


def test_a_quick_hand_that_turns_a_card_is_no_cut():
    tips = (128, 105, 80, 55, 30)
    coming, going = [table(arm(x)) for x in tips], [table(arm(x + 15), CARD) for x in tips[::-1]]
    assert cuts_in(*coming, *going) == []


def test_a_card_that_turns_itself_is_one_cut():
    assert cuts_in(table(), table(), JUMP, table(changed=CARD), table()) == [3]


def test_what_is_marked_as_changed_though_no_pixel_has_moved_is_no_cut():
    assert cuts_in(table(), table(), table(changed=CARD), table(changed=CARD), table()) == []


def test_what_appears_at_once_and_goes_on_moving_is_a_fast_arm():
    assert cuts_in(table(), JUMP, JUMP, table()) == []
