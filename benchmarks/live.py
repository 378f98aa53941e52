"""Live play, fed a film at its own pace, and timed up to the page in a real browser."""

import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.mjpeg import streaming
from benchmarks.program import dashboard, serving
from datasets.films.film import Truth
from referee.dashboard.server import Server
from referee.game.entries import Turn
from referee.play.app import App
from referee.rules import Variant
from vision.sources.paced import Paced
from vision.sources.video import VideoFile

_NOTING_CALLS = """
window.shownAt = {};
new MutationObserver(() => {
  const id = document.querySelector("#call")?.dataset.call;
  if (id) shownAt[id] ??= Date.now();
}).observe(document, { childList: true, subtree: true, attributeFilter: ["data-call"] });
"""
_SHOWING_THE_CAMERA = "try { localStorage.camera = 'true' } catch {}"
_ASKED_FOR_PICTURES = ".some((entry) => entry.name.endsWith('/picture'))"


@contextmanager
def browser_page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        quiet = ["--disable-background-networking"]
        with closing(playwright.chromium.launch(executable_path=path, args=quiet)) as browser:
            yield browser.new_page()


def first_picture(page: Page, home: Path, film: Path) -> float:
    """Return the seconds from the command to the picture, in a browser that is already running."""

    def once() -> float:
        began = time.perf_counter()
        with dashboard(home, film) as url:
            page.goto(url)
            page.locator("img.picture").wait_for()
            return time.perf_counter() - began

    return median(once() for _ in range(3))


def cpu_with_a_page(
    page: Page, code: Path, home: Path, jpegs: Sequence[bytes], rate: float, *options: str
) -> float:
    """Return the CPU seconds of `play` on a stream, start-up included, with the camera shown."""
    page.add_init_script(_SHOWING_THE_CAMERA)
    with (
        streaming(jpegs, rate) as (stream, ended),
        serving(home, stream, *options, code=code) as (url, process),
    ):
        page.goto(url)
        while not ended.is_set():
            page.wait_for_timeout(200)
        if not page.evaluate("performance.getEntriesByType('resource')" + _ASKED_FOR_PICTURES):
            raise RuntimeError("the page never asked for the live picture")
        times = psutil.Process(process).cpu_times()
        page.goto("about:blank")
        return float(times.user + times.system)


def delays_to_page(
    page: Page, home: Path, film: Path, variant: Variant, truth: Truth
) -> list[float]:
    """Return the delay from each second card lying still to its call being on the page."""
    with closing(App(home)) as app, closing(Server(app, 0)) as server:
        server.start()
        app.cameras.watch(lambda: VideoFile(film))
        page.add_init_script(_NOTING_CALLS)
        page.goto(server.url)
        app.start(variant)
        watcher = app.cameras.watcher
        assert watcher
        assert isinstance(watcher.source, Paced)
        while not watcher.ended:
            page.wait_for_timeout(1000)
        zero = (watcher.source.began or 0) + time.time() - time.monotonic()
        calls = app.playing().game.state.calls.values()
        shown = page.evaluate("shownAt")
    return [
        # Of two calls that come at once, the page draws the later.
        min(at for id_, at in shown.items() if int(id_) >= call.id) / 1000 - zero - turn.time
        for call in calls
        if isinstance(call.first.body, Turn)
        for turn in truth.turns
        if set(turn.cards) == set(call.cards) and -1 < call.first.time - turn.time < 5
    ]
