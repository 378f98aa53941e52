"""A tap does what it says, whichever page it comes from and however late."""

import json

import pytest

from referee.game.entries import Turn


class Page:
    """What it sends is based on the game as it last looked at it."""

    def __init__(self, host):
        self.host, self.seen = host, None

    def look(self, query=""):
        self.seen = self.host.get(f"api/table{query}").json()["game"]
        return self.seen

    def tap(self, action, **fields):
        based_on = {"Based-On": f"{self.seen['id']}:{self.seen['entries']}"} if self.seen else {}
        return self.host.post("api/game/taps", json={"do": action, **fields}, headers=based_on)

    def play(self, *actions, **fields):
        for action in actions:
            self.look()
            is_turn = action in ("pair", "miss")
            own = {"match": action == "pair"} if is_turn else fields
            self.tap("add-turn" if is_turn else action, **own).raise_for_status()
        return self.look()

    def totals(self):
        return {player["name"]: player["total"] for player in self.look()["players"]}


@pytest.fixture
def start(host):
    def start(**variant):
        host.post("api/game", json={"players": ["A", "B"]} | variant).raise_for_status()
        return Page(host)

    return start


@pytest.fixture
def camera(server):
    def call(cards, player="A", later=0):
        game, (first, second) = server.app.live_game.game, cards.split()
        game.time += later
        return game.add(Turn(player=player, cards=(first, second), match=first[0] == second[0])).id

    return call


def test_undo_takes_back_the_tap_just_made_and_not_what_the_camera_called_since(start, camera):
    page = start()
    page.play("rule", change={"target": camera("AS AH"), "player": "B"})
    camera("KS KH", later=3)
    named = page.look().get("undo")
    page.play("undo")
    assert page.totals() == {"A": 2, "B": 0}
    assert named["words"] == "the ruling on a pair for B"
    assert page.seen["undo"]["words"] == "a pair for A"


def test_long_after_a_tap_undo_is_for_the_cameras_last_call(start, camera):
    page = start()
    page.play("pair")
    camera("KS KH", "B", later=60)
    page.play("undo")
    assert page.totals() == {"A": 1, "B": 0}


def test_undo_does_what_it_named_though_the_camera_has_called_again(start, camera):
    page = start()
    camera("AS AH")
    named = page.look()["undo"]
    camera("KS KH", "B")
    page.tap("undo", target=named["target"]).raise_for_status()
    assert page.totals() == {"A": 0, "B": 1}
    assert "already has been" in page.tap("undo", target=named["target"]).json()["detail"]


def test_next_round_is_undone_with_what_was_called_in_it_and_redone(start, camera):
    page = start(ranks="A", rounds=2)
    page.play("pair", "pair", "next-round")
    camera("AS AH", "B")
    game = page.play("undo")
    assert (game["round"], game["round_over"], page.totals()) == (1, True, {"A": 2, "B": 0})
    assert game["redo"]["words"] == "the start of round 2"
    assert (page.play("redo")["round"], page.totals()) == (2, {"A": 2, "B": 1})
    assert page.play("undo", "next-round")["pairs_made"] == 0


def test_a_stale_ruling_is_refused_with_the_news(start, host, camera):
    page, other = start(), Page(host)
    call, another = camera("AS AH"), camera("KS KH")
    other.look()
    page.play("rule", change={"target": call, "player": "B"})
    refusal = other.tap("rule", change={"target": call, "player": "A", "match": True})
    assert (refusal.status_code, page.totals()) == (409, {"A": 1, "B": 1})
    assert "it is now a pair for B" in refusal.json()["detail"]

    camera("QS JH")
    other.tap("rule", change={"target": another, "struck": True}).raise_for_status()
    Page(host).tap("rule", change={"target": call, "player": "A"}).raise_for_status()
    assert page.totals() == {"A": 1, "B": 0}


@pytest.mark.parametrize(
    ("meanwhile", "stale", "news"),
    [
        (["pair"], {"action": "add-turn", "match": True}, "somebody entered a pair for B"),
        (["undo"], {"action": "undo", "target": 2}, "somebody undid a miss by A"),
        (["end-round", "next-round"], {"action": "end-round"}, "round 2 began"),
    ],
)
def test_other_stale_taps_are_refused_too(start, host, meanwhile, stale, news):
    page, other = start(rounds=2), Page(host)
    page.play("miss")
    other.look()
    before = page.play(*meanwhile, insist=True)
    assert news in other.tap(**stale).text
    assert page.look() == before


def test_a_page_that_shows_an_earlier_game_changes_nothing_of_the_next(start, host):
    page = start()
    based_on = {"Based-On": f"{page.look()['id']}:1"}
    newer = start()
    answers = [
        page.tap("add-turn", match=True),
        host.delete("api/game", headers=based_on),
        host.post("api/game/rematch", headers=based_on),
    ]
    assert [answer.status_code for answer in answers] == [409] * 3
    assert newer.look()["entries"] == 1


def test_stale_preferences_restore_no_permission(host):
    path = "api/setup/preferences"
    host.put(path, json={"phones_may_rule": True})
    stale = host.get("api/setup").json()
    host.put(path, json={"phones_may_rule": False}).raise_for_status()
    wanted = stale["preferences"] | {"evidence_megabytes": 9}
    refusal = host.put(path, json=wanted, headers={"Based-On": stale.get("revision", "")})
    assert not host.get("api/setup").json()["preferences"]["phones_may_rule"]
    assert "may not overrule" in refusal.json()["detail"]


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("2S 2H", "2♠ is not in this pack"),
        ("QS QS", "this pack holds Q♠ only once"),
        ("AS AH", "A♠ has already been won"),
        ("KS AH", "A♥ has already been won"),
    ],
)
def test_a_turn_that_cannot_have_been_played_is_refused_until_the_players_insist(
    start, camera, cards, reason
):
    page = start(ranks="9-A")
    camera("AS AH")
    refusal = page.tap("add-turn", cards=cards.split())
    assert refusal.status_code == 409
    assert refusal.json() == {"detail": reason, "may_insist": True}
    page.tap("add-turn", cards=cards.split(), insist=True).raise_for_status()
    assert len(page.look()["calls"]) == 2


def test_twins_and_a_miss_from_before_its_cards_were_won_need_no_insisting(start, camera):
    page = start(ranks="9-A")
    first, pair = camera("9S KH"), camera("AS AH")
    page.tap("add-turn", cards=["AS", "KH"], after=first).raise_for_status()
    for cards, status in ((["AS", "AD"], 204), (["AS", "2D"], 409)):
        change = {"target": pair, "cards": cards}
        assert page.tap("rule", change=change).status_code == status
    start(decks=2).tap("add-turn", cards=["QS", "QS"]).raise_for_status()


def test_tapped_calls_have_the_time_of_play(start):
    times = [call["time"] for call in start().play("miss", "miss", "miss")["calls"]]
    assert 0 < times[0] < times[1] < times[2] < 600


def test_a_rematch_after_a_play_off_has_everybody(start, host):
    seats = ["left", "far", "right"]
    page = start(players=["A", "B", "C"], ranks="A", play_off=True, seats=seats)
    game = page.play("pair", "miss", "pair", "next-round", "pair", "pair")
    assert (game["winners"], [p["playing"] for p in game["players"]]) == (
        ["B"],
        [True, True, False],
    )
    host.post("api/game/rematch").raise_for_status()
    variant = page.look()["variant"]
    assert (variant["players"], variant["seats"]) == (["B", "C", "A"], ["far", "right", "left"])


def test_a_rematch_of_the_demo_leaves_the_saved_set_up(start, host):
    page = start(ranks="9-A")
    host.post("api/demo", json={})
    demo = page.look()["id"]
    host.post("api/game/rematch").raise_for_status()
    assert page.look()["id"] != demo
    assert host.get("api/setup").json()["variant"]["players"] == ["A", "B"]
    assert host.get("api/games").json() == []


def test_a_player_whose_name_is_changed_keeps_score_seat_and_record(start, host):
    page = start(ranks="A", rounds=2, head_start={"A": 1}, seats=["left", "far"])
    page.play("pair", "pair")
    page.play("seat", players=["B", "An"], renamed={"A": "An"})
    page.play("seat", players=["b", "Ann"], renamed={"An": "Ann"})
    game = page.play("next-round", "miss", "pair", "pair")
    assert (page.totals(), game["winners"]) == ({"Ann": 5, "b": 0}, ["Ann"])
    assert {call["first_call"] for call in game["calls"]} == {None}
    assert (game["variant"]["players"], game["variant"]["seats"]) == (["Ann", "b"], ["left", "far"])
    assert [player["name"] for player in host.get("api/players").json()] == ["Ann", "b"]
    page.play("undo", "undo", "undo", "undo")
    assert page.totals() == {"A": 3, "B": 0}


def test_names_that_change_seats_are_no_new_names(start):
    page = start(ranks="A", rounds=2)
    page.play("pair", "pair")
    page.play("seat", players=["A", "B"], renamed={"B": "A", "A": "B"})
    page.play("next-round")
    assert page.totals() == {"A": 2, "B": 0}


def test_what_a_page_is_sent_does_not_grow_and_the_whole_view_stays_whole(start, camera):
    page, sizes = start(), []
    pair = camera("AS AH")
    for turns in (50, 100):
        for _ in range(turns):
            camera("2S 3H")
        sizes.append(len(json.dumps(recent := page.look("?recent=30"))))
    assert sizes[1] < 1.05 * sizes[0]
    whole = page.look()
    assert (len(whole["calls"]), recent["calls_left_out"]) == (151, 120)
    assert recent["calls"] == [whole["calls"][0], *whole["calls"][-30:]]
    assert recent["players"][0]["pairs"] == [pair]
