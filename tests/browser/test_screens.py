"""Every size of screen, both themes, and assistive technology."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.playing import sees, tap

SCROLLS_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("main, main > *, dialog[open]")]
    .some((each) => each.scrollWidth > each.clientWidth + 1)"""


def check(page):
    findings = Axe().run(page).response["violations"]
    serious = [(each["id"], each["nodes"][0]["html"]) for each in findings if each["impact"] in ("serious", "critical")]
    assert not serious
    assert not page.evaluate(SCROLLS_SIDEWAYS)


@pytest.fixture
def mid_fight(game):
    game.start().skip_to("Sergeant Flint")
    game.attack("Sergeant Flint", "Heavy droid", band="short")
    game.do("override", "Vessa Orin", stuns=1)
    game.do("override", "Battle droid 1", wound=3)
    return game


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_dashboard_has_no_serious_finding(mid_fight, new_page, gm, theme):
    page = new_page(user=gm, color_scheme=theme, reduced_motion="reduce")
    page.goto(f"/gm/{mid_fight.campaign.pk}/")
    sees(page, "stage", "to hit")
    check(page)
    for opener in ("Vessa Orin", "+ Add combatants", "Invite", "Other", "Correct this"):
        tap(page, opener)
        page.wait_for_selector("dialog[open]")
        page.evaluate("document.querySelectorAll('dialog details').forEach((each) => each.open = true)")
        check(page)
        page.keyboard.press("Escape")
    for address in (f"{page.url}settings", f"{page.url}encounters", "/"):
        page.goto(address)
        check(page)


@pytest.mark.parametrize(("width", "height"), [(1440, 900), (1024, 768), (768, 1024)])
def test_the_dashboard_holds_60_combatants_down_to_a_tablet(game, new_page, gm, width, height):
    for template, count in (("Trooper", 24), ("Thug", 15)):
        game.do("add", actors=game.template(template), side="Separatists", count=count)
    game.do("add", actors=game.template("Pirate"), side="Separatists", count=10, alone=True)
    assert len(game.start().table.fight.combatants) == 60
    page = new_page(user=gm, viewport={"width": width, "height": height}, has_touch=width < 1440)
    page.goto(f"/gm/{game.campaign.pk}/")
    sees(page, "stage", "to hit")
    assert not page.evaluate(SCROLLS_SIDEWAYS)
    expect(page.get_by_role("button", name="Strike")).to_be_in_viewport(ratio=1)
