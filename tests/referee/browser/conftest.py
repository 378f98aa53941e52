import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import need

# The first draws no window of its own, which is most of what opening a page costs.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "chrome")
QUIET = ("--disable-background-networking", "--disable-component-update", "--no-proxy-server")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture
def chromium(playwright):
    """Gives a function that starts a browser, and returns a function that opens a page in it."""
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    need(path, "Chromium is not on PATH")
    errors = []
    with ExitStack() as stack:

        def launch(*flags):
            browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])
            stack.callback(browser.close)

            def open_page(url, prepare=lambda page: None, **options):
                context = browser.new_context(ignore_https_errors=True, **options)
                context.grant_permissions(["screen-wake-lock"])  # As a desktop browser does.
                page = context.new_page()
                page.set_default_timeout(60_000)
                page.on("pageerror", lambda error: errors.append(error.message))
                page.on("console", lambda m: "Security Policy" in m.text and errors.append(m.text))
                prepare(page)
                page.goto(url)
                return page

            return open_page

        yield launch
    assert not errors


@pytest.fixture
def open_page(chromium):
    return chromium()
