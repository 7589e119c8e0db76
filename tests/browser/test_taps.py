"""A tap does what was meant when the finger set out, or nothing."""

from playwright.sync_api import expect

from tests.browser.playing import tap

DEX = "Dex Marrow"


def test_a_tap_keeps_its_moment_through_retries(game, phone_of):
    game.start()
    phone = phone_of(DEX)
    phone.route("**/do/*", lambda route: route.abort())
    tap(phone, "Dodge")
    expect(phone.get_by_text("Still trying")).to_be_visible()
    game.do("next-round")
    expect(phone.locator("body")).to_have_attribute("data-version", now(game))
    phone.unroute("**/do/*")
    expect(phone.get_by_text("meant for an earlier moment")).to_be_visible()
    assert not game.table.turn(game.id(DEX)).reactions


def test_a_dialog_from_an_earlier_round_is_refused_once(game, phone_of):
    game.start()
    phone = phone_of(DEX)
    tap(phone, "More")
    expect(phone.locator("dialog")).to_be_visible()
    game.do("next-round")
    expect(phone.locator("body")).to_have_attribute("data-version", now(game))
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
        window.seen = [offer.textContent, getComputedStyle(offer).pointerEvents, offer.getAnimations().length];
    }), { once: true })""")
    offer.click()
    words, pointer, holds = phone.wait_for_function("() => window.seen").json_value()
    assert "damage" in words
    assert (pointer, holds) == ("none", 1)
    with phone.expect_response("**/do/spend-point") as meant:
        offer.click()
    assert meant.value.json() == {"done": True}


def now(game):
    game.campaign.refresh_from_db()
    return game.campaign.moment
