import pytest
from playwright.sync_api import expect

from tests.support.films import SMALL, scripted
from tests.support.pages import expect_scores, read_code
from vision.sources.photos import encode_jpeg

LEAD_IN = 4
"""Seconds of the deal lying still, while the page opens."""


def fake_camera(chromium, frames, path):
    """Chromium plays a file of JPEGs as its camera at 30 frames a second, from the start."""
    jpegs = [encode_jpeg(frame.image) for frame in frames]
    path.write_bytes(b"".join(2 * jpeg for jpeg in [*jpegs[:1] * 15 * LEAD_IN, *jpegs]))
    return chromium(
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={path}",
    )


@pytest.mark.parametrize("websockets", ["allowed", "refused"])
def test_a_phone_is_the_camera(chromium, art, server, tmp_path, websockets):
    def prepare(page):
        if websockets == "refused":
            page.add_init_script("WebSocket = function () { throw new Error('refused'); };")

    film = scripted(art, brisk=False)
    open_page = fake_camera(chromium, film.frames(), tmp_path / "camera.mjpeg")
    laptop = open_page(f"{server.url}#/devices")
    expect(laptop.locator("main")).to_contain_text("will warn that the connection is not private")
    link = laptop.locator("#link-camera").get_attribute("href")
    code = laptop.locator("img.code").first
    code.evaluate("image => image.decode()")
    assert link in read_code(code.screenshot())
    assert link.startswith("https://")
    server.evening.start(SMALL)
    laptop.get_by_role("link", name="Table").click()

    phone = open_page(link, prepare)
    expect(phone.locator("#status")).to_have_text("Sending pictures to the referee.")
    expect(laptop.locator("#progress")).to_contain_text("2 pairs taken")
    earlier = list(server.evening.sitting.game.entries)
    # A second page holds the fake camera open, or its film would start again at the reload.
    keeper = phone.context.new_page()
    keeper.goto(link.partition("?")[0].replace("/camera", "/static/base.css"))
    keeper.evaluate(
        "async () => { held = await navigator.mediaDevices.getUserMedia({video: true}); }"
    )
    phone.bring_to_front()
    phone.reload()

    expect(laptop.locator("#call")).to_contain_text("share the win")
    expect_scores(laptop, 2, 2)
    assert server.evening.sitting.game.entries[: len(earlier)] == earlier
