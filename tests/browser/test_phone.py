"""What a player has chosen stays chosen, and a turn is noticed."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import pick, sees, tap

FLINT, VESSA = "Sergeant Flint", "Vessa Orin"
SMALL = {"width": 360, "height": 600}
WATCH_ALARMS = """() => {
    window.alarms = { notes: 0, buzzes: 0, flashes: 0 };
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { alarms.notes++; start.call(this, when) };
    navigator.vibrate = () => alarms.buzzes++;
    document.querySelector(".flash").animate = ({ opacity }) => { alarms.flashes++; window.opacity = opacity };
}"""


@pytest.fixture
def phone(game, phone_of):
    game.start().skip_to(FLINT)
    return phone_of(FLINT, viewport=SMALL)


def chosen(page, name):
    return page.locator(f"[name={name}]:checked").evaluate_all("(all) => all.map((input) => input.value)")


def pushed(game, page):
    game.campaign.refresh_from_db()
    expect(page.locator("body")).to_have_attribute("data-version", f"{game.campaign.epoch.hex}.{game.campaign.counter}")


def test_an_attack_takes_three_taps(game, phone):
    game.dice.queue("attack", 9)
    phone.evaluate("() => { window.taps = 0; addEventListener('pointerdown', () => window.taps++, true) }")
    pick(phone, "Battle droid 3")
    pick(phone, "Long")
    tap(phone, "Fire")
    sees(phone, "latest", "Sergeant Flint misses Battle droid 3: 9 against 20")
    assert phone.evaluate("taps") == 3


def test_my_own_result_and_its_offer_outlast_the_rolls_of_others(game, phone):
    game.dice.queue("attack", 14)
    tap(phone, "Fire")
    sees(phone, "latest", "Sergeant Flint misses")
    game.attack("Dex Marrow", "Battle droid 1")
    sees(phone, "latest", "Dex Marrow")
    expect(phone.get_by_role("button", name="Miss. Sergeant Flint misses Heavy droid").first).to_be_in_viewport(ratio=1)

    game.dice.queue("damage", 30)
    tap(phone, "Spend a point: attack")
    game.do("next-round")
    own = phone.get_by_role("button", name="Your last: Sergeant Flint hits Heavy droid")
    expect(own).to_be_in_viewport(ratio=1)
    own.click()
    sees(phone, "dialog-body", "1 Character Point")


def test_a_ticked_target_stays_and_nobody_is_shot_in_place_of_one_who_goes(game, phone):
    droid = game.id("Battle droid 4")
    pick(phone, "Battle droid 4")
    game.do("mark", "Heavy droid", hidden=True)
    game.do("remove", "Battle droid 1")
    pushed(game, phone)
    assert chosen(phone, "targets") == [droid]
    game.do("remove", "Battle droid 4")
    pushed(game, phone)
    before = game.table
    tap(phone, "Fire")
    sees(phone, "alert", "Choose a target")
    assert game.table == before


def test_a_default_target_that_goes_is_not_replaced(game, phone):
    assert chosen(phone, "targets") == [game.id("Heavy droid")]
    game.do("mark", "Heavy droid", hidden=True)
    sees(phone, "act", "Choose a target")
    assert chosen(phone, "targets") == []


def test_turning_the_map_on_changes_nothing_that_was_chosen(game, phone):
    phone.evaluate(WATCH_ALARMS)
    phone.get_by_label("More actions").select_option("5")
    for choice in ("Battle droid 2", "Long", "Stun", "Frag grenade", "Blaster rifle"):
        pick(phone, choice)
    tap(phone, "Cover and more")
    phone.locator("[name=light]").select_option("2")
    tap(phone, "Log")
    before = phone.evaluate("[...new FormData(document.querySelector('[data-composer]'))]")
    game.do("map")
    pushed(game, phone)
    assert phone.evaluate("[...new FormData(document.querySelector('[data-composer]'))]") == before
    assert chosen(phone, "actions") == ["5"]
    expect(phone.locator("[name=band]")).to_have_count(5)
    expect(phone.locator("#log")).to_be_visible()
    assert phone.evaluate("alarms") == {"notes": 0, "buzzes": 0, "flashes": 0}


def test_stun_and_the_target_hold_through_a_move_and_a_shot(game, phone):
    phone.locator("[name=actions][value='3']").click()
    pick(phone, "Stun")
    pick(phone, "Battle droid 2")
    tap(phone, "Move")
    tap(phone, "Full Move")
    sees(phone, "act", "Action 2 of 3")
    tap(phone, "Fire", exact=True)
    sees(phone, "act", "Action 3 of 3")
    sees(phone, "latest", "misses Battle droid 2")
    assert chosen(phone, "stun") == ["true"]


def test_a_turn_is_noticed_and_the_sound_can_be_turned_off(game, phone_of):
    game.start()
    phone = phone_of(FLINT, reduced_motion="reduce")
    phone.evaluate(WATCH_ALARMS)
    tap(phone, "Sheet")
    game.skip_to(FLINT)
    expect(phone.get_by_role("button", name="Fire")).to_be_in_viewport(ratio=1)
    assert phone.title().startswith("Your turn")
    assert phone.evaluate("[alarms, opacity]") == [{"notes": 2, "buzzes": 1, "flashes": 1}, [1, 1]]

    tap(phone, "Sheet")
    tap(phone, "Sound")
    game.skip_to("Heavy droid")
    game.attack("Heavy droid", FLINT)
    sees(phone, "act", "Incoming fire")
    assert phone.title().startswith("Incoming fire")
    assert phone.evaluate("alarms") == {"notes": 2, "buzzes": 2, "flashes": 2}
    phone.reload()
    expect(phone.locator("[data-sound]")).to_have_attribute("aria-pressed", "false")


def test_one_tap_switches_character_and_the_turn_switches_back(game, phone_of):
    game.start()
    phone = phone_of(VESSA, FLINT, viewport=SMALL)
    showing = phone.locator(".me:visible .title")
    expect(showing).to_have_text(VESSA)
    tap(phone, f"Switch to {FLINT}")
    game.do("override", "Dex Marrow", stuns=1)
    pushed(game, phone)
    expect(showing).to_have_text(FLINT)
    expect(phone.get_by_role("button", name="Dodge")).to_be_visible()
    tap(phone, f"Switch to {VESSA}")
    tap(phone, "End turn")
    expect(showing).to_have_text(FLINT)
    expect(phone.get_by_role("button", name="Fire")).to_be_visible()


def test_a_long_verdict_leaves_the_last_roll_in_view(game, phone):
    game.dice.queue("attack", 16).queue("damage", 18).queue("resistance", 6)
    game.attack(FLINT, "Battle droid 1")
    sees(phone, "latest", "Mortally wounded: down")
    expect(phone.locator("#latest .roll").last).to_be_in_viewport(ratio=1)
