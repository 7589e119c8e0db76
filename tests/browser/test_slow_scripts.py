"""A page shows before its scripts have come, and what is done on it meanwhile still counts."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import pick, sees

DEX = "Dex Marrow"


@pytest.fixture
def page(game, dashboard):
    game.start().do("give-turn", DEX)
    return dashboard


def reload_without(page, script):
    """Returns the script's request, which waits."""
    held = []
    page.route(f"**/{script}", lambda route: held.append(route), times=1)
    page.reload(wait_until="commit")
    page.wait_for_function("() => document.readyState === 'interactive'")
    while not held:
        page.wait_for_timeout(10)
    return held[0]


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}", re.IGNORECASE)).first


def finish_loading(page, script):
    script.continue_()
    page.wait_for_load_state()
    # The page catches up on a timer, and a command would mark it busy at once.
    page.evaluate("new Promise((done) => setTimeout(done))")


def test_an_early_choice_and_taps_fire_once_at_that_target(game, page):
    address, before = page.url, game.last.number
    script = reload_without(page, "commands.js")
    expect(page.get_by_role("checkbox", name="Battle droid 2")).not_to_be_checked()
    pick(page, "Battle droid 2")
    button(page, "Fire").click(click_count=2)
    assert button(page, "Fire").evaluate("(button) => button.getAnimations().length")
    finish_loading(page, script)
    sees(page, "result", "Battle droid 2")
    assert (game.last.kind, game.last.number) == ("attack", before + 1)
    assert game.last.inputs["fields"]["targets"] == [game.id("Battle droid 2")]
    assert page.url == address


def test_an_early_tap_opens_its_dialog(page):
    script = reload_without(page, "htmx-4.min.js")
    page.get_by_role("button", name="Invite").click()
    finish_loading(page, script)
    expect(page.locator("dialog")).to_contain_text("Invite the players")


def test_an_early_tap_turns_a_phone_to_its_sheet(game, phone_of):
    game.start()
    phone = phone_of(DEX)
    script = reload_without(phone, "phone.js")
    button(phone, "Sheet").tap()
    finish_loading(phone, script)
    expect(phone.locator("#sheet")).to_be_visible()


def test_an_early_tap_is_dropped_by_a_later_choice(game, page):
    script = reload_without(page, "commands.js")
    button(page, "Fire").click()
    pick(page, "Battle droid 2")
    finish_loading(page, script)
    assert not page.locator("body.busy").count()
    assert game.last.kind == "give-turn"


def test_an_early_tap_is_dropped_once_the_fight_has_moved_on(game, page):
    script = reload_without(page, "panes.js")
    button(page, "Fire").click()
    drawn = page.locator("body").get_attribute("data-version")
    game.do("give-turn", "Sergeant Flint")
    expect(page.locator("body")).not_to_have_attribute("data-version", drawn)
    expect(button(page, "Fire")).to_be_visible()
    finish_loading(page, script)
    assert not page.locator("body.busy").count()
    assert game.last.kind == "give-turn"


def test_a_page_says_when_a_script_is_lost(page):
    script = reload_without(page, "commands.js")
    button(page, "Fire").click()
    script.abort()
    sees(page, "alert", "did not load")
    assert "?" not in page.url


def test_a_die_code_typed_early_reaches_the_dice_box(page):
    script = reload_without(page, "panes.js")
    page.evaluate("import('/static/js/dice-box.js').then(() => {})")
    page.keyboard.type("/2D")
    finish_loading(page, script)
    expect(page.get_by_role("combobox", name="Die code or skill")).to_have_value("2D")
