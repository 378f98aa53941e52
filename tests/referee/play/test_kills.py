import random
import threading
import time
from contextlib import suppress

import httpx

from tests.support.command import serving

KILLS = 20


def shown(calls):
    return [(call["id"], call["player"], call["match"]) for call in calls]


def test_twenty_kills_lose_no_call_that_was_shown(small_film):
    """The camera and a stream of taps both write to the game when each kill comes."""
    chance, seen = random.Random(0), []
    for life in range(KILLS + 1):
        with (
            serving("play", small_film) as program,
            httpx.Client(base_url=f"{program.url}/api", trust_env=False, timeout=30) as api,
        ):
            if life:
                assert "can be resumed" in program.said
                unfinished = api.get("setup").json()["unfinished"]
                api.post("game/resume", json={"id": unfinished["id"]}).raise_for_status()
            else:
                api.post("game", json={"players": ["A", "B"]}).raise_for_status()
            assert shown(api.get("table").json()["game"]["calls"])[: len(seen)] == seen

            api.post("game/taps", json={"do": "add-turn", "match": False}).raise_for_status()
            threading.Timer(chance.uniform(0.05, 4 if life % 5 == 0 else 0.4), program.kill).start()
            with suppress(httpx.TransportError):
                while True:
                    seen = shown(api.get("table").json()["game"]["calls"])
                    api.post("game/taps", json={"do": "add-turn", "match": False})
                    time.sleep(0.03 * (life % 5 == 0))
            assert program.wait() == -9
    assert len(seen) > KILLS
