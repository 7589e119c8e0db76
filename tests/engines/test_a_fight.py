"""The demo's ambush, played to its end by a GM and a phone."""

import pytest

from campaign.models import Campaign
from tests.conftest import PASSWORD
from tests.game import Game, script_dice


# Selenium's own WebKit class makes the call that it warns of.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
def test_a_gm_and_a_phone_play_a_fight(new_window, server, gm, monkeypatch):
    dice, laptop, phone = script_dice(monkeypatch), new_window(1366, 860), new_window(450, 860)

    def both_see(text):
        for window in (laptop, phone):
            window.sees("log", text)

    laptop.go("/")
    laptop.fill("Name", gm.username)
    laptop.fill("Password", PASSWORD)
    laptop.tap("Log in")
    laptop.tap("Play the demo")
    laptop.sees("roster", "Dex Marrow")
    game = Game(Campaign.objects.get(), dice, server.call)
    phone.go(f"/join/{game.campaign.join_code}")
    phone.pick("Sergeant Flint")
    phone.tap("Take my seat")

    dice.queue("initiative", 5, 14)
    laptop.tap("Roll initiative")
    both_see("initiative goes to Separatists, 14 to 5")
    laptop.tap("Act first")
    laptop.sees("stage", "Heavy droid's turn")
    laptop.pick("Sergeant Flint")
    dice.queue("dodge", 18).queue("attack", 12)
    laptop.tap("Fire")
    phone.tap("Dodge")
    both_see("Heavy droid misses Sergeant Flint: 12 against 18")

    laptop.sees("stage", "Battle droids' turn")
    dice.queue("attack", *[4] * 6)
    laptop.tap("Fire")
    laptop.tap("All stand")
    both_see("0 of 6 hit")
    laptop.sees("stage", "Vessa Orin's turn")
    laptop.tap("End turn")

    laptop.sees("stage", "Sergeant Flint's turn")
    dice.queue("attack", 24).queue("damage", 60).queue("resistance", 8)
    phone.tap("Fire")
    both_see("Sergeant Flint hits Heavy droid")
    laptop.tap("Undo")
    laptop.sees("stage", "Sergeant Flint's turn")
    laptop.tap("Redo")
    laptop.sees("stage", "Dex Marrow's turn")
    assert game["Heavy droid"].finished

    game.do("mark", "Battle droid 1", squad=True, out="fled")
    game.do("remove", "Sniper")
    laptop.tap("End the fight")
    both_see("ends after 1 round")
