"""The dashboard on a laptop and on tablets: everything in view, and nothing in the way."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit, nothing_moves
from tests.browser.playing import press, sees, tap
from tests.browser.test_speed_of_play import COUNT_TAPS, skirmish  # noqa: F401

LAPTOP, TABLET, UPRIGHT = ({"width": w, "height": h} for w, h in ((1366, 768), (1024, 768), (768, 1024)))
OVERFLOWING = """(zones) => [...document.querySelectorAll(zones)]
    .filter((zone) => zone.scrollHeight > zone.clientHeight + 1 || zone.scrollWidth > zone.clientWidth + 1)
    .map((zone) => `${zone.id || zone.className}: ${zone.scrollHeight} in ${zone.clientHeight}`)"""
COUNT_LANDINGS = """() => {
    const animate = Element.prototype.animate;
    window.landed = 0;
    Element.prototype.animate = function (...how) {
        if (this.matches(".die")) window.landed++;
        return animate.apply(this, how);
    };
}"""


@pytest.fixture
def laptop(game, new_page, gm):
    def make(**options):
        page = new_page(user=gm, viewport=LAPTOP, **options)
        page.goto(f"/gm/{game.campaign.pk}/")
        return page

    return make


def fits(page, unscrolled="#stage"):
    """Audit it at each size. axe is slow, so it sees the laptop in the dark and the upright tablet in the light."""
    for size, theme in ((UPRIGHT, "light"), (TABLET, None), (LAPTOP, "dark")):
        page.set_viewport_size(size)
        if theme:
            page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
        audit(page, axe=bool(theme))
        assert page.evaluate(OVERFLOWING, unscrolled) == [], size


def first_shot(game):
    game.start().skip_to("Sergeant Flint")
    game.attack("Sergeant Flint", "Heavy droid", band="short")


def test_twenty_rows_the_turn_the_result_and_the_map_are_in_view_at_once(game, laptop):
    game.do("remove", "Sniper")
    for number in range(1, 7):
        game.do("remove", f"Battle droid {number}")
    game.do("add", actors=game.template("Pirate"), side="Separatists", count=16, alone=True)
    game.do("map")
    first_shot(game)
    page = laptop()
    sees(page, "stage", "to hit")
    expect(page.locator("#roster .who")).to_have_count(20)
    fits(page, ".order, #stage, #result")
    for token in page.locator(".token").all():
        expect(token).to_be_in_viewport()
    with nothing_moves(page):
        game.do("override", "Vessa Orin", wound=1, stuns=1)


def test_an_order_of_middling_length_fits(game, laptop):
    game.do("add", actors=game.template("Pirate"), side="Separatists", count=5, alone=True)
    game.start()
    page = laptop()
    for size in (LAPTOP, UPRIGHT):
        page.set_viewport_size(size)
        audit(page, axe=False)
        assert page.evaluate(OVERFLOWING, ".order") == []
        expect(page.locator("#roster .who").last).to_be_in_viewport(ratio=1)


def test_a_volleys_four_questions_fit_beside_the_map(skirmish, laptop):  # noqa: F811
    skirmish.do("map")
    skirmish.do("choose-order", choice="last")
    page = laptop()
    sees(page, "stage", "Hits to expect")
    fits(page, ".order, #stage")
    tap(page, "Fire")
    expect(page.locator(".asked")).to_have_count(4)
    fits(page, ".order, #stage")
    page.locator(".asked", has_text="attacking Cy").get_by_role("button", name="Stand").click()
    sees(page, "stage", "3 questions open")
    expect(page.locator(".asked", has_text="attacking Cy")).to_have_count(0)


def test_without_a_map_the_turn_takes_the_middle_from_start_to_end(game, laptop):
    page = laptop()
    fits(page)
    first_shot(game)
    sees(page, "stage", "Dex Marrow's turn")
    sees(page, "stage", "to hit")
    fits(page, ".order, #stage, #result")
    order, turn, result = (page.locator(zone).bounding_box() for zone in ("#roster", "#stage", "#result"))
    assert order["x"] < turn["x"] < result["x"]
    assert turn["width"] > result["width"]
    game.do("map")
    sees(page, "stage", "By map")
    long_range = page.get_by_role("radio", name="Long").or_(page.get_by_role("combobox", name="Other ranges"))
    expect(long_range.first).to_be_visible()
    game.do("end-fight")
    sees(page, "stage", "is over")
    fits(page)


def test_panes_and_a_pinned_stat_block_stay_current_with_no_reload(game, laptop):
    game.start().do("map")
    page, loads = laptop(), []
    page.on("load", loads.append)
    tap(page, "Heavy droid")
    tap(page, "Pin beside the order")
    sees(page, "pinned", "Strength 3D+1")
    tap(page, "Party")
    sees(page, "party", "6 Character Points")
    game.do("override", "Heavy droid", wound=1)
    game.do("override", "Vessa Orin", character_points=11)
    sees(page, "pinned", "Wounded −1D")
    sees(page, "party", "11 Character Points")
    fits(page)
    for pane, words in (("Log", "initiative goes to Republic"), ("Rules", "A star marks what differs")):
        tap(page, pane, exact=True)
        expect(page.locator(".middle").get_by_text(words)).to_be_visible()
        audit(page, axe=False)
    tap(page, "Fight")
    expect(page.locator(".board")).to_be_visible()
    assert not loads
    page.reload()
    sees(page, "pinned", "Heavy droid")
    tap(page, "Unpin")
    expect(page.locator("#pinned")).to_be_hidden()


def test_the_dialogs_fit(game, laptop):
    first_shot(game)
    page = laptop()
    for opener in ("Vessa Orin", "+ Add combatants", "Invite", "Other", "Correct this"):
        page.set_viewport_size(LAPTOP)
        tap(page, opener)
        page.wait_for_selector("dialog[open]")
        page.evaluate("document.querySelectorAll('dialog details').forEach((each) => each.open = true)")
        for size in (LAPTOP, UPRIGHT):
            page.set_viewport_size(size)
            audit(page, axe=False)
        page.keyboard.press("Escape")


def test_a_portrait_or_a_pip_picks_the_target(game, laptop):
    game.start().skip_to("Sergeant Flint")
    page = laptop()

    def tap_on(name):
        page.locator(f'#roster [data-aims="{game.id(name)}"]').click()

    tap_on("Sniper")
    expect(page.locator("[name=targets]:checked")).to_have_value(game.id("Sniper"))
    for name in ("Sniper", "Dex Marrow"):  # the target already, and a friend
        tap_on(name)
        sees(page, "dialog-body", name)
        press(page, "Escape")
    page.evaluate(COUNT_TAPS)
    tap_on("Battle droid 4")
    tap(page, "Fire")
    sees(page, "result", "Battle droid 4")
    assert page.evaluate("taps") == 2


def test_undo_and_redo_keep_their_places(game, laptop):
    game.start()
    page = laptop()
    undo, redo = (page.get_by_role("button", name=name, exact=True) for name in ("Undo", "Redo"))
    places = undo.bounding_box(), redo.bounding_box()
    expect(redo).to_be_disabled()
    undo.click()
    expect(redo).to_be_enabled()
    assert (undo.bounding_box(), redo.bounding_box()) == places


@pytest.mark.parametrize(("motion", "landings"), [("no-preference", 4), ("reduce", 0)])
def test_dice_land_once_unless_motion_is_reduced(game, laptop, motion, landings):
    game.start()
    page = laptop(reduced_motion=motion)
    page.evaluate(COUNT_LANDINGS)
    game.do("roll", "Vessa Orin", skill="perception")
    sees(page, "result", "Vessa Orin rolls")
    game.do("undo")
    sees(page, "result", "initiative")
    game.do("redo")
    sees(page, "result", "Vessa Orin rolls")
    assert page.evaluate("landed") == landings


def test_an_open_squad_keeps_its_fold_and_the_focus_when_the_sides_change_places(game, laptop):
    game.dice.queue("initiative", 20, 4)
    game.do("start")
    page = laptop()
    page.locator(".members summary").click()
    member = page.locator(".members").get_by_role("button", name="Battle droid 3")
    member.focus()
    game.do("choose-order", choice="last")
    expect(page.locator("#roster .side").first).to_contain_text("Separatists")
    expect(member).to_be_focused()
    game.do("undo")
    expect(page.locator("#roster .side").first).to_contain_text("Republic")
    page.keyboard.press("Enter")
    sees(page, "dialog-body", "Battle droid 3")
