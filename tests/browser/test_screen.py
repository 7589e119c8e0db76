import pytest
from playwright.sync_api import expect

from campaign.models import Character
from tests.browser.playing import sees, tap, unfold

SPILLS = """() => [document.documentElement, ...document.querySelectorAll("main, [data-shrinks]")]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth).length"""
TYPE_SIZE = "(box) => parseFloat(getComputedStyle(box).fontSize)"


@pytest.fixture
def tv(game, new_page):
    page = new_page(viewport={"width": 1920, "height": 1080})
    page.goto(f"/screen/{game.campaign.screen_token}/")
    return page


def test_the_screen_follows_a_fight(game, tv):
    sees(tv, "spotlight", "Outer Rim Sieges")
    game.start().skip_to("Sergeant Flint")
    sees(tv, "spotlight", "Sergeant Flint's turn")
    game.attack("Sergeant Flint", "Battle droid 1", weapon="Blaster rifle")
    sees(tv, "last-roll", "Sergeant Flint hits Battle droid 1: 16 against 15")
    expect(tv.locator(".thrown").first.locator(".die")).to_have_text(["3"] * 5)
    sees(tv, "cast", "5 of 6 standing")
    sees(tv, "spotlight", "Dex Marrow's turn")
    expect(tv.locator(".board")).to_be_hidden()
    game.do("map")
    expect(tv.locator(".token:visible")).to_have_count(10)
    expect(tv.locator(".board[viewBox] .now")).to_have_attribute("data-name", "Dex Marrow")
    assert "Sniper" not in tv.content()
    expect(tv.locator("button:visible, a:visible, input:visible")).to_have_count(0)
    game.do("end-fight")
    sees(tv, "spotlight", "is over")


def test_sixty_combatants_with_names_of_their_own_fit_without_scrolling(game, tv):
    extras = Character.objects.bulk_create(
        Character(campaign=game.campaign, name=f"{rank} {name}", role="npc")
        for rank in ("Cadet", "Guard", "Pilot", "Scout", "Major")
        for name in ("Arlo", "Bex", "Corran", "Dree", "Essa", "Fenn", "Gault", "Hobb", "Ilya", "Jax")
    )
    game.start().do("add", actors=[extra.pk for extra in extras], side="Separatists")
    game.do("map")
    expect(tv.locator(".token")).to_have_count(60)
    for width, height in (1920, 1080), (1280, 720):
        tv.set_viewport_size({"width": width, "height": height})
        tv.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert tv.evaluate(SPILLS) == 0
        assert tv.locator("#cast").evaluate(TYPE_SIZE) >= height / 45
        expect(tv.locator("#cast .who").last).to_be_in_viewport(ratio=1)


def test_the_gm_shows_the_join_code_and_revokes_the_link(game, tv, dashboard):
    expect(tv.locator("#invitation")).to_be_hidden()
    tap(dashboard, "Invite")
    unfold(dashboard, "A screen for the whole table")
    tap(dashboard, "Show the join code there")
    sees(tv, "invitation", game.campaign.join_code)
    expect(tv.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)
    tap(dashboard, "Close the table")
    expect(tv.locator("#invitation")).to_be_hidden()
    expect(dashboard.get_by_role("button", name="Open the table")).to_be_visible()
    if not dashboard.get_by_role("button", name="Revoke this link").is_visible():
        unfold(dashboard, "A screen for the whole table")
    tap(dashboard, "Revoke this link")
    expect(tv.get_by_text("The GM has revoked this link")).to_be_visible()
    expect(tv.locator("#cast")).to_be_hidden()
    assert tv.reload().status == 404
