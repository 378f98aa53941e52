"""What a person does on the dashboard."""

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
