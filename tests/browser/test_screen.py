import pytest
from playwright.sync_api import expect

from campaign.models import Character
from tests.browser.audit import audit
from tests.browser.playing import sees, tap, unfold

SPILLS = """() => [document.documentElement, ...document.querySelectorAll("main, [data-shrinks]")]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth).length"""
TYPE_SIZE = "(box) => parseFloat(getComputedStyle(box).fontSize)"


@pytest.fixture
def tv(game, new_page):
    page = new_page(viewport={"width": 1920, "height": 1080}, color_scheme="dark")
    page.goto(f"/screen/{game.campaign.screen_token}/")
    return page


def resize(tv, width, height):
    tv.set_viewport_size({"width": width, "height": height})
    tv.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def fits(tv, axe=True):
    """The audit's wide font stays on the page, so each size after it is fitted in that."""
    audit(tv, axe=axe)
    for width, height in (1366, 768), (1920, 1080):
        resize(tv, width, height)
        audit(tv, axe=False)
        assert tv.evaluate(SPILLS) == 0
        for box in tv.locator("[data-shrinks]").all():
            assert box.evaluate(TYPE_SIZE) >= height / 55


def test_the_screen_follows_a_fight(game, tv):
    sees(tv, "spotlight", "Outer Rim Sieges")
    game.start().skip_to("Sergeant Flint")
    sees(tv, "spotlight", "Whose turn Sergeant Flint")
    game.attack("Sergeant Flint", "Battle droid 1", weapon="Blaster rifle")
    sees(tv, "last-roll", "Sergeant Flint hits Battle droid 1 16 against 15 Hit")
    expect(tv.locator(".thrown").first.locator(".die")).to_have_text(["3"] * 5)
    sees(tv, "cast", "5 of 6 standing")
    sees(tv, "spotlight", "Whose turn Dex Marrow")
    fits(tv)
    expect(tv.locator(".board")).to_be_hidden()
    game.do("map")
    expect(tv.locator(".token:visible")).to_have_count(10)
    expect(tv.locator(".board[viewBox] .now")).to_have_attribute("data-name", "Dex Marrow")
    fits(tv, axe=False)
    assert "Sniper" not in tv.content()
    expect(tv.locator("button:visible, a:visible, input:visible")).to_have_count(0)
    game.do("end-fight")
    sees(tv, "spotlight", "is over")


def test_the_map_frames_the_action_and_points_to_a_far_sniper(game, tv):
    def metres_across():
        return float(tv.locator(".board").get_attribute("viewBox").split()[2])

    sniper = next(actor.name for actor in game.table.actors.values() if "Sniper" in actor.name)
    game.start().do("map")
    for at, actor in enumerate(actor for actor in game.table.actors.values() if game.table.combatant(actor.id)):
        game.do("place", actor.name, x=at % 4 * 1.6, y=at // 4 * 1.6)
    game.do("place", game.due, x=0, y=-1.6)
    game.do("place", sniper, x=720, y=-1.6)
    game.do("mark", sniper, hidden=False)
    expect(tv.locator(".beyond li")).to_have_text([f"{sniper} 720 m"])
    expect(tv.locator(".beyond .point-0")).to_be_in_viewport(ratio=1)
    assert metres_across() < 30
    fits(tv, axe=False)
    game.skip_to("Sergeant Flint")
    game.dice.queue("attack", 2)
    game.attack("Sergeant Flint", sniper, actions=2)
    expect(tv.locator(".sights .distance")).to_contain_text(" m")
    expect(tv.locator(".beyond li")).to_have_count(0)
    assert 720 < metres_across() < 1000
    fits(tv, axe=False)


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
        resize(tv, width, height)
        assert tv.evaluate(SPILLS) == 0
        assert tv.locator("#cast").evaluate(TYPE_SIZE) >= height / 45
        audit(tv, axe=False)
        expect(tv.locator("#cast .entrant").last).to_be_in_viewport(ratio=1)


def test_the_gm_shows_the_join_code_and_revokes_the_link(game, tv, dashboard):
    expect(tv.locator("#invitation")).to_be_hidden()
    tap(dashboard, "Invite")
    unfold(dashboard, "A screen for the whole table")
    tap(dashboard, "Show the join code there")
    sees(tv, "invitation", game.campaign.join_code)
    expect(tv.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)
    game.start().do("map")
    expect(tv.locator(".token").first).to_be_visible()
    field, code = (tv.locator(each).bounding_box() for each in (".map", "#invitation"))
    assert code["x"] >= field["x"] + field["width"] - 1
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
