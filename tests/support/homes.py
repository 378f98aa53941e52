"""A home that a referee is started on and stopped again, and a disk that takes no more."""

import resource
from contextlib import closing, contextmanager

import httpx

from referee.dashboard.server import Server
from referee.play.app import App


@contextmanager
def running(home, lan=False):
    """Gives the host's client of a referee, with the `server` that it talks to."""
    with closing(App(home)) as app, closing(Server(app, 0, lan, "127.0.0.1")) as server:
        server.start()
        server.app, server.lan = app, server.context.lan
        with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as host:
            host.server = server
            yield host


@contextmanager
def full_disk():
    """The system refuses every byte that this process writes to a file. Deleting still works."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def turns(host, *cards):
    """Add turns, each as two cards or two pictures' numbers. Returns the game's view."""
    for two in cards:
        codes = [f"picture-{n}" if n[0].isdecimal() else n for n in two.split()]
        host.post("api/game/taps", json={"do": "add-turn", "cards": codes}).raise_for_status()
    return host.get("api/table").json()["game"]
