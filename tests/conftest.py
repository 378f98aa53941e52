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


def pytest_collection_modifyitems(items):
    """The longest go first, so that no worker is left with them at the end."""
    items.sort(key=lambda item: item.path.name not in ("test_make.py", "test_install.py"))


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
def art(shared):
    """The decks and tables that are left out of training."""
    from datasets.art.library import Art

    return Art(shared / "train", held_out=True)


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
