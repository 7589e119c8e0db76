"""From the first start to the end of a fight, with a GM and two phones, all by tapping."""

import re

import pytest
from playwright.sync_api import expect

from campaign.server.invitations import first_start_path
from tests.browser.playing import pick, sees, tap, unfold
from tests.game import script_dice

# In the page, so that a busy machine cannot stretch the gap. Each tap lands on whatever is under the finger.
TAP_TWICE = """async ([apart, ...selectors]) => {
    const tap = () => {
        const { x, y } = document.querySelector(selectors.shift()).getBoundingClientRect();
        document.elementFromPoint(x + 9, y + 9).click();
    };
    tap();
    await new Promise((resolve) => setTimeout(resolve, apart));
    tap();
}"""


def test_a_gm_and_two_phones_play_a_fight_to_its_end(server, new_page, new_phone, monkeypatch):
    dice = script_dice(monkeypatch)
    gm, flint, dex = new_page(), new_phone(), new_phone()

    def everyone_sees(text):
        for page in (gm, flint, dex):
            sees(page, "log", text)

    gm.goto(first_start_path())
    gm.get_by_label("Name, in one word").fill("kim")
    for label in ("Password, 8", "Password again"):
        gm.get_by_label(label).fill("a long way off")
    tap(gm, "Make my account")
    tap(gm, "Play the demo")
    tap(gm, "Invite")
    code = gm.locator("#join-code").inner_text()
    flint.goto(f"/join/{code}")
    dex.goto("/join")
    dex.get_by_label("The code").fill(code.lower())
    tap(dex, "Join")
    for phone, names in ((flint, ["Vessa Orin", "Sergeant Flint"]), (dex, ["Dex Marrow"])):
        for name in names:
            phone.get_by_label(name).check()
        tap(phone, "Take my seat")
        sees(phone, "banner", "No fight just now")
    expect(gm.locator("dialog .tag", has_text="Connected")).to_have_count(2)
    tap(gm, "Close", exact=True)
    dex.reload()
    loads = []
    for page in (gm, flint, dex):
        page.on("load", loads.append)

    dice.queue("initiative", 14, 5)
    tap(gm, "Roll initiative")
    everyone_sees("initiative goes to Republic, 14 to 5")
    tap(flint, "Act last")
    everyone_sees("Republic will act last")

    sees(gm, "stage", "Heavy droid's turn")
    pick(gm, "Dex Marrow")
    dice.queue("dodge", 9).queue("attack", 12).queue("hits", 1).queue("damage", 12).queue("resistance", 8)
    tap(gm, "Fire")
    sees(dex, "act", "Heavy droid is attacking Dex Marrow, at medium range")
    sees(flint, "banner", "Waiting for Dex Marrow")
    tap(dex, "Dodge with")
    everyone_sees("Heavy droid hits Dex Marrow: 12 against 9 (dodge). Wounded.")
    sees(dex, "me", "Wounded −1D")
    sees(flint, "order", "Wounded −1D")

    sees(gm, "stage", "Battle droids' turn")
    dice.queue("attack", *[4] * 6)
    tap(gm, "Fire")
    tap(gm, "All stand")
    everyone_sees("Battle droids attack: 0 of 6 hit")

    sees(flint, "act", "Your turn")
    dice.queue("attack", 24).queue("damage", 40).queue("resistance", 10)
    tap(flint, "Strike")
    everyone_sees("Vessa Orin strikes Heavy droid")
    pick(flint, "Battle droid 1")
    pick(flint, "Short")
    dice.queue("attack", 14).queue("damage", 20).queue("resistance", 8).queue("initiative", 4, 11)
    tap(flint, "Fire")
    everyone_sees("Sergeant Flint hits Battle droid 1: 14 against 10")
    everyone_sees("Round 2: initiative goes to Separatists")

    tap(gm, "Undo")
    sees(dex, "round", "round 1")
    tap(gm, "Redo")
    sees(dex, "round", "round 2")

    gm.locator("#roster").get_by_role("button", name=re.compile("^Battle droids")).click()
    unfold(gm, "The whole squad")
    tap(gm, "All flee")
    sees(dex, "order", "0 of 6 standing")
    assert "Sniper" not in dex.content()
    tap(gm, "End fight")
    everyone_sees("Ambush at the landing pad ends")
    sees(dex, "me", "Wounded −1D")
    assert not loads


def test_a_gm_prepares_an_encounter_and_improvises_in_mid_fight(game, dashboard):
    gm = dashboard
    gm.goto(f"{gm.url}encounters")
    gm.get_by_label("Name").fill("Cantina brawl")
    gm.get_by_label("Notes").fill("The band plays on.")
    tap(gm, "Create the encounter")
    tap(gm, "+ Add combatants")
    tap(gm, "Add the party to Heroes")
    sees(gm, "part", "Dex Marrow")
    tap(gm, "+ Add combatants")
    gm.get_by_label("How many of a template").fill("12")
    gm.get_by_label("Surprised").first.check()
    tap(gm, "Thug")
    sees(gm, "part", "12 of 12 standing")
    assert game.table.fight.name == "Ambush at the landing pad"
    tap(gm, "Put it on the table")
    sees(gm, "inbox", "The band plays on.")

    game.dice.queue("initiative", 14, 5)
    tap(gm, "Roll initiative")
    tap(gm, "Act first")
    tap(gm, "+ Add combatants")
    unfold(gm, "Improvise an NPC")
    gm.get_by_label("Name", exact=True).fill("Barkeep")
    gm.get_by_label("Everything").fill("three")
    tap(gm, "Add", exact=True)
    sees(gm, "dialog-alert", "“three” is not a die code")
    gm.get_by_label("Everything").fill("3d")
    tap(gm, "Add", exact=True)
    sees(gm, "roster", "Barkeep")

    unfold(gm, "Mark down or fled")
    tap(gm, "Fled")
    sees(gm, "roster", "11 of 12 standing")
    gm.locator("#roster .face", has_text="Barkeep").click()
    unfold(gm, "Wounds, points and gear")
    gm.get_by_label("Stuns").fill("1")
    tap(gm, "Set", exact=True)
    sees(gm, "roster", "1 stun −1D")
    gm.locator("#roster .face", has_text="Barkeep").click()
    tap(gm, "Perception")
    sees(gm, "result", "Perception 3D · 1 stun −1D = 2D")


def test_a_switch_explains_itself_and_flips(game, dashboard):
    dashboard.goto(f"{dashboard.url}settings")
    sees(dashboard, "switch-dodge", "even if it is lower")
    dashboard.locator("#switch-dodge").get_by_role("button", name="Adds").click()
    sees(dashboard, "switch-dodge", "is added to the range's difficulty")
    sees(dashboard, "part", "your own mix")
    assert game.table.switches.dodge == "add"


def test_a_player_gets_their_seat_back_and_the_gm_frees_it(game, dashboard, phone_of, new_phone):
    last_week, phone = phone_of("Dex Marrow"), new_phone()
    phone.goto(f"/join/{game.campaign.join_code}")
    tap(phone, "I am Dex Marrow")
    sees(phone, "banner", "Waiting for the GM")
    tap(dashboard, "Give it to them")
    sees(phone, "me", "Dex Marrow")
    expect(last_week.get_by_text("The GM has freed this seat")).to_be_visible()
    tap(phone, "Sheet")
    tap(phone, "streetwise")
    sees(dashboard, "log", "Dex Marrow rolls streetwise")
    tap(dashboard, "Invite")
    tap(dashboard, "Free this seat")
    expect(phone.get_by_text("The GM has freed this seat")).to_be_visible()


@pytest.mark.parametrize("apart_ms", [0, 450])
def test_a_double_tap_ends_one_turn(game, dashboard, apart_ms):
    game.start()
    sees(dashboard, "stage", "Vessa Orin's turn")
    dashboard.evaluate(TAP_TWICE, [apart_ms, *["[data-submit=end-turn]"] * 2])
    sees(dashboard, "stage", "Sergeant Flint's turn")
    dashboard.wait_for_selector("body:not(.busy)")
    assert game.due == "Sergeant Flint"


def test_a_double_tap_on_fire_does_not_land_on_the_dodge_that_takes_its_place(game, phone_of):
    game.start().skip_to("Sergeant Flint")
    phone = phone_of("Sergeant Flint")
    phone.evaluate(TAP_TWICE, [450, ".fire .go", "[data-do=react], .fire .go"])
    sees(phone, "latest", "Sergeant Flint")
    phone.wait_for_selector("body:not(.busy, .held)")
    assert game.last.kind == "attack"
