import re
from pathlib import Path

from playwright.sync_api import expect

from campaign.models import Character
from tests.browser.playing import pick, sees, tap

SAMPLES = Path(__file__).parents[1] / "samples"
TOUGHS = (SAMPLES / "all-stats-except-paragraph.txt").read_text()


def test_paste_correct_and_save(gm_page, campaign):
    gm_page.goto(f"/gm/{campaign.pk}/import")
    gm_page.get_by_label("Stat blocks").fill(TOUGHS + "Afraid of gulls")
    gm_page.get_by_role("button", name="Read it").click()
    expect(gm_page.locator("pre mark")).to_have_text("Afraid of gulls")
    gm_page.get_by_text("Correct it").click()
    gm_page.get_by_label("Strength").fill("4d+1")
    gm_page.get_by_label("Save as").select_option("npc")
    gm_page.get_by_role("button", name="Save").click()
    expect(gm_page.get_by_text("Saved Wharf Toughs.")).to_be_visible()
    assert list(Character.objects.values_list("strength", "role", "notes")) == [("4D+1", "npc", "Afraid of gulls")]


def test_a_downloaded_spreadsheet_uploads_and_asks_before_replacing(gm_page, campaign):
    old = Character.objects.create(campaign=campaign, name="Ko", dexterity="4D")
    gm_page.goto(f"/gm/{campaign.pk}/import")
    with gm_page.expect_download() as download:
        gm_page.get_by_role("link", name="Characters (xlsx)").click()
    Character.objects.update(dexterity="1D")
    gm_page.get_by_label("Or a file").set_input_files(download.value.path())
    gm_page.get_by_role("button", name="Save").click()
    expect(gm_page.get_by_text("Nothing was saved yet")).to_be_visible()
    gm_page.get_by_label("Replace").check()
    gm_page.get_by_role("button", name="Save").click()
    expect(gm_page.get_by_text("Saved Ko.")).to_be_visible()
    assert list(Character.objects.values_list("pk", "dexterity")) == [(old.pk, "4D")]


def test_the_preview_fits_a_phone(new_phone, gm, campaign):
    phone = new_phone(user=gm)
    phone.goto(f"/gm/{campaign.pk}/import")
    phone.get_by_label("Or a file").set_input_files(SAMPLES / "pdf-capital-ship.txt")
    phone.get_by_text("Correct it").click()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_block_pasted_into_a_running_fight_attacks(game, dashboard):
    game.start(choice="last")
    dashboard.get_by_role("button", name="Add combatants").click()
    dashboard.get_by_label("Or paste a stat block").fill(TOUGHS)
    tap(dashboard, "Read it")
    tap(dashboard, "Save and add to the fight")
    sees(dashboard, "roster", "Wharf Toughs")
    expect(dashboard.locator("dialog")).to_be_hidden()

    game.skip_to("Wharf Toughs")
    sees(dashboard, "stage", "Wharf Toughs' turn")
    pick(dashboard, "Snub blaster")
    pick(dashboard, "Sergeant Flint")
    pick(dashboard, "Short")
    tap(dashboard, "Fire")
    dashboard.locator(".question").get_by_role("button", name="Stand").first.click()
    sees(dashboard, "result", "blaster 3D+2")
    sees(dashboard, "result", "Snub blaster 3D+2")


def test_a_slow_paste_shows_progress_and_outlasts_the_usual_time_limit(game, dashboard):
    game.start(choice="last")
    dashboard.set_viewport_size({"width": 360, "height": 740})
    dashboard.get_by_role("button", name="Add combatants").click()
    dashboard.get_by_label("Or paste a stat block").fill(TOUGHS)
    held = []
    dashboard.route("**/import", lambda route: held.append(route))
    dashboard.evaluate("htmx.config.defaultTimeout = 1")
    tap(dashboard, "Read it")
    expect(dashboard.get_by_text(re.compile(r"Reading… \d+ s"))).to_be_visible()
    held[0].continue_()
    expect(dashboard.get_by_role("heading", name="Check what was read")).to_be_in_viewport()
