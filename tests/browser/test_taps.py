"""A tap does what was meant when the finger set out, or nothing."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.playing import tap
from tests.conftest import PASSWORD

DEX = "Dex Marrow"


def test_a_tap_keeps_its_moment_through_retries(game, phone_of):
    game.start()
    phone = phone_of(DEX)
    phone.route("**/do/*", lambda route: route.abort())
    tap(phone, "Dodge")
    expect(phone.get_by_text("Still trying")).to_be_visible()
    game.do("next-round")
    expect(phone.locator("body")).to_have_attribute("data-version", game.moment)
    phone.unroute("**/do/*")
    expect(phone.get_by_text("meant for an earlier moment")).to_be_visible()
    assert not game.table.turn(game.id(DEX)).reactions


def test_a_dialog_from_an_earlier_round_is_refused_once(game, phone_of):
    game.start()
    phone = phone_of(DEX)
    tap(phone, "More")
    expect(phone.locator("dialog")).to_be_visible()
    game.do("next-round")
    expect(phone.locator("body")).to_have_attribute("data-version", game.moment)
    tap(phone, "Spend a Force Point")
    expect(phone.locator("dialog")).to_contain_text("meant for an earlier moment")
    assert game.last.kind == "next-round"
    tap(phone, "Spend a Force Point")
    expect(phone.locator("dialog")).to_be_hidden()
    assert game.last.kind == "force-point"


def test_an_offer_that_takes_the_place_of_another_ignores_the_second_tap(game, phone_of):
    game.start().do("give-turn", DEX)
    phone = phone_of(DEX)
    game.dice.queue("attack", 14)
    game.attack(DEX, "Heavy droid", target_number=15)
    offer = phone.locator("[data-do=spend-point]:visible").first
    expect(offer).to_contain_text("attack")
    # Seen from inside the page, in the frame in which the new offer is first painted.
    phone.evaluate("""() => document.addEventListener("pushed", () => requestAnimationFrame(() => {
        const offer = document.querySelector("[data-do=spend-point]");
        const holds = offer.getAnimations().filter(({ effect }) => "pointerEvents" in effect.getKeyframes()[0]);
        window.seen = [offer.textContent, getComputedStyle(offer).pointerEvents, holds.length];
    }), { once: true })""")
    offer.click()
    words, pointer, holds = phone.wait_for_function("() => window.seen").json_value()
    assert "damage" in words
    assert (pointer, holds) == ("none", 1)
    with phone.expect_response("**/do/spend-point") as meant:
        offer.click()
    assert meant.value.json() == {"done": True}


@pytest.mark.parametrize("button", ["Put it on the table", "Copy"])
def test_notes_are_saved_by_a_button_that_leaves_their_page(game, gm_page, button):
    blockade = game.campaign.encounters.get(name="Running the blockade")
    gm_page.goto(f"/gm/{game.campaign.pk}/encounter-{blockade.pk}")
    gm_page.locator("textarea[name=notes]").fill("They break off early.")
    with gm_page.expect_navigation():
        tap(gm_page, button, exact=True)
    assert game.campaign.encounters.filter(notes="They break off early.").count() == (2 if button == "Copy" else 1)


def test_a_form_outlives_its_login_and_a_new_one_in_another_tab(game, gm_page):
    gm_page.goto(f"/gm/{game.campaign.pk}/encounters")
    with gm_page.context.new_page() as other_tab:
        other_tab.goto(gm_page.url)
        gm_page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
        for page, name in ((gm_page, "Docks"), (other_tab, "Cantina")):
            page.locator("main [name=name]").fill(name)
            page.locator("textarea[name=notes]").fill("Two\nlines")
        tap(gm_page, "Create the encounter")
        gm_page.get_by_label("Name").fill("gm")
        gm_page.get_by_label("Password").fill(PASSWORD)
        tap(gm_page, "Log in and send it")
        expect(gm_page.locator("textarea[name=notes]")).to_have_value("Two\nlines")
        tap(other_tab, "Create the encounter")
        expect(other_tab.get_by_role("heading", name="Cantina")).to_be_visible()


def test_a_tap_beside_a_dialog_closes_it_only_if_nothing_was_typed(game, phone_of):
    game.start()
    phone = phone_of(DEX)
    tap(phone, "I know a guy")
    for typed in ("Orrin", ""):
        phone.locator("dialog [name=name]").fill(typed)
        phone.locator("dialog").dispatch_event("click")
        expect(phone.locator("dialog")).to_be_visible(visible=bool(typed))
