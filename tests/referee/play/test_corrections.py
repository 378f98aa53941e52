"""What a ruling teaches lasts as long as the ruling."""

import pytest

from referee.game.entries import Turn
from referee.record.evidence import Exhibit
from referee.record.packs import PackStore
from tests.support.packs import files_of, keepsakes, save_deck


@pytest.fixture
def misread(server, host, art, home):
    """A game with a saved pack, in which the camera has called the queen of spades."""
    save_deck(home, art, "Ours")
    host.post("api/game", json={"saved_pack": "Ours"}).raise_for_status()
    live_game, [queen] = server.app.live_game, keepsakes(art, "QS")
    call = live_game.game.add(Turn(player="Player 1", cards=("QS", "KH"), match=False)).id
    server.app.store.evidence.keep(live_game.id, call, Exhibit.FIRST_CARD, queen)
    return call


def tap(host, action, **fields):
    host.post("api/game/taps", json={"do": action, "insist": True, **fields}).raise_for_status()


def test_undoing_a_correction_takes_it_from_the_game_and_the_pack(server, host, home, misread):
    def taught():
        lessons = [face for face, *_ in server.app.live_game.eyes.eyes.cards.lesson.examples]
        return [face for face, _ in PackStore(home).load("Ours").cards], len(set(lessons))

    before = files_of(home)
    tap(host, "rule", change={"target": misread, "cards": ["KS", "KH"]})
    assert taught() == (["AS", "KS"], 2)
    tap(host, "undo")
    assert (taught(), files_of(home)) == ((["AS"], 1), before)
    tap(host, "redo")
    tap(host, "rule", change={"target": misread, "cards": ["JS", "KH"]})
    assert taught() == (["AS", "JS"], 2)

    game = host.get("api/table").json()["game"]["id"]
    host.delete("api/game")
    host.post("api/game/resume", json={"id": game}).raise_for_status()
    assert taught() == (["AS", "JS"], 2)
    tap(host, "rule", change={"target": misread, "struck": True})
    assert (taught(), files_of(home)) == ((["AS"], 1), before)


def test_a_correction_is_exported_with_its_pack_and_deleted_with_it(host, home, misread):
    tap(host, "rule", change={"target": misread, "cards": ["KS", "KH"]})
    exported = host.get("api/packs?name=Ours").content
    host.delete("api/packs?name=Ours")
    assert files_of(home) == {}
    host.post("api/packs", content=exported).raise_for_status()
    assert [face for face, _ in PackStore(home).load("Ours").cards] == ["AS", "KS"]


def test_a_game_is_resumed_though_its_pack_has_been_deleted(host, misread):
    game = host.get("api/table").json()["game"]["id"]
    host.delete("api/game")
    host.delete("api/packs?name=Ours")
    host.post("api/game/resume", json={"id": game}).raise_for_status()
    table = host.get("api/table").json()
    assert [call["id"] for call in table["game"]["calls"]] == [misread]
    assert table["warnings"] == ["The pack “Ours” has gone, so this game is read without it."]
