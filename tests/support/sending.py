"""Handing a film to a running referee, as a program would."""

from tests.support.command import eventually

SMALL_GAME = {"players": ["Ann", "Bob"], "ranks": "K-A"}


def film_at(host, stage):
    def look():
        film = host.get("api/table").json()["film"]
        return film if film and film["stage"] == stage else None

    return eventually(look, 120)


def send(host, path):
    return host.put("api/film", params={"name": path.name}, content=path.read_bytes())


def referee(host, path, variant=SMALL_GAME, keep=False):
    """Returns the id of its game."""
    send(host, path).raise_for_status()
    host.post("api/film/game", json={"variant": variant, "keep": keep}).raise_for_status()
    return film_at(host, "done")["game"]


def left_in(home):
    return [path.name for folder in ("films", "evidence") for path in (home / folder).glob("*")]
