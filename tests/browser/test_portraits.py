from playwright.sync_api import expect

from campaign.web.pictures import MOST_BYTES
from tests.browser.audit import audit
from tests.browser.playing import tap
from tests.pictures import halves, saved


def choose(page, content):
    page.locator("[type=file]").set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": content})


def test_a_player_gives_their_character_a_portrait(game, phone_of, new_page):
    phone, tv = phone_of("Dex Marrow", viewport={"width": 360, "height": 600}), new_page()
    tv.goto(f"/screen/{game.campaign.screen_token}/")
    tap(phone, "Sheet")
    tap(phone, "Portrait")
    choose(phone, b"no picture")
    expect(phone.get_by_text("That is not a picture")).to_be_visible()
    with tv.expect_response("**/portrait/*") as fetched:
        choose(phone, saved(halves()))
    assert fetched.value.ok
    expect(phone.locator("dialog image")).to_be_visible()
    audit(phone)
    tap(phone, "Remove the picture")
    expect(tv.locator("#cast image")).to_have_count(0)


def test_the_admin_refuses_a_heavy_file_before_sending_it(game, gm_page, tmp_path):
    (tmp_path / "heavy.jpg").write_bytes(bytes(2 * MOST_BYTES))
    gm_page.goto(f"/admin/campaign/character/{game.id('Dex Marrow')}/change/")
    gm_page.locator("#id_kind").fill("Gambler")
    gm_page.get_by_label("Portrait").set_input_files(tmp_path / "heavy.jpg")
    expect(gm_page.get_by_text("That file is too large")).to_be_visible()
    tap(gm_page, "Save and stay")
    expect(gm_page.locator(".notice").first).to_be_visible()
    assert game["Dex Marrow"].sheet.kind == "Gambler"
