"""What a person does on the dashboard."""

import cv2
import numpy as np
from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def name_players(page, *names):
    for seat, name in enumerate(names, 1):
        if seat > 2:
            press(page, "Add a player")
        page.get_by_role("textbox", name=f"Player {seat}", exact=True).fill(name)


def choose_ranks(page, ranks):
    page.get_by_label("Size").select_option("")
    page.get_by_label("Ranks, like").fill(ranks)


def expect_scores(page, *totals):
    expect(page.locator("#scores .total")).to_have_text([str(total) for total in totals])


def read_code(screenshot):
    """OpenCV's readers miss some sound codes at any one size, so it is tried at several."""
    image = cv2.imdecode(np.frombuffer(screenshot, np.uint8), cv2.IMREAD_GRAYSCALE)
    return {
        reader.detectAndDecode(cv2.resize(image, None, fx=scale, fy=scale))[0]
        for reader in (cv2.QRCodeDetector(), cv2.QRCodeDetectorAruco())
        for scale in (1, 2, 3)
    }
