import os
import signal
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The workers share two cores, and pools of threads would only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A background job ignores Ctrl-C, and so would every command that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


TESTS = Path(__file__).parent
TRAINING = TESTS / "models"
BROWSERS = TESTS / "referee/browser"
SLOW_PATHS = [
    *(TESTS / f"project/test_{name}.py" for name in ("make", "install", "figures", "systems")),
    TRAINING,
    BROWSERS,
    TESTS / "referee/dashboard/test_schema.py",  # It needs Schemathesis.
    TESTS / "referee/record/test_full_disk.py",  # It mounts a file system.
]
"""The longest come first, so that no worker is left with them at the end."""


def slow_rank(path):
    ranks = (rank for rank, slow in enumerate(SLOW_PATHS) if path.is_relative_to(slow))
    return next(ranks, len(SLOW_PATHS))


def pytest_ignore_collect(collection_path, config):
    """`make test` could not import the slow files, since it lacks their packages."""
    is_slow = slow_rank(collection_path) < len(SLOW_PATHS)
    return (is_slow and config.option.markexpr == "not slow") or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test is slow by its place, or by asking for `shared` or anything that is made from it."""
    items.sort(key=lambda item: slow_rank(item.path))
    for item in items:
        if slow_rank(item.path) < len(SLOW_PATHS) or "shared" in item.fixturenames:
            item.add_marker("slow")
        if item.path.is_relative_to(TRAINING):
            item.add_marker("training")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the games of whoever runs it."""
    monkeypatch.setenv("CARDREF_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    from tests.support.needs import ROOT, need

    folder = Path(os.environ.get("CARDREF_SHARED", ROOT.parent / "shared"))
    need((folder / "check").is_dir(), "the art and photos are not in ../shared or CARDREF_SHARED")
    return folder


@pytest.fixture(scope="session")
def outside_art(shared):
    """The published decks and tables that are left out of training."""
    from datasets.art.library import Art

    return Art(shared / "train", held_out=True)


@pytest.fixture(scope="session")
def drawn_art(tmp_path_factory):
    from datasets.art.drawn import draw_art
    from datasets.art.library import Art

    draw_art(folder := tmp_path_factory.mktemp("art"), decks=3)
    return Art(folder, held_out=True)


@pytest.fixture(scope="session")
def art(outside_art):
    return outside_art


@pytest.fixture(scope="session")
def eyes():
    from vision import Eyes

    return Eyes()


@pytest.fixture(scope="session")
def small_film(art, tmp_path_factory):
    """Eight cards, played by A and B to two pairs each."""
    from tests.support.films import saved, scripted

    return saved(scripted(art), tmp_path_factory.mktemp("films") / "small.mp4")


@pytest.fixture
def store(home):
    from referee.record.store import Store

    with closing(Store(home)) as opened:
        yield opened


@pytest.fixture
def server(home):
    """A running dashboard. Its HTTPS side, which faces other devices, is on loopback too."""
    from referee.dashboard.server import Server
    from referee.play.app import App

    with (
        closing(App(home)) as app,
        closing(Server(app, 0, lan=True, address="127.0.0.1")) as running,
    ):
        running.start()
        running.app, running.lan = app, running.context.lan
        yield running


@pytest.fixture
def host(server):
    import httpx

    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client
