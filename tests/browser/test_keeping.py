"""Backups and campaign files, with no terminal."""

import os
from datetime import UTC, datetime

from playwright.sync_api import expect

from campaign.server.backups import backups_folder


def test_the_host_exports_restores_backs_up_and_goes_back(game, gm, new_page, server, settings, tmp_path):
    settings.DATA_DIR, gm.is_superuser = tmp_path, True
    server.call(gm.save)
    page = new_page(user=gm, timezone_id="Pacific/Auckland", locale="en-GB")
    page.goto("/")
    page.get_by_role("link", name="Backups").click()
    page.get_by_role("button", name="Back up now").click()
    expect(page.get_by_text("made by you")).to_be_visible()
    os.utime(next(backups_folder().glob("*.sqlite3")), (datetime(2026, 6, 1, 20, 30, tzinfo=UTC).timestamp(),) * 2)
    page.reload()
    expect(page.locator("time")).to_have_text("2 Jun 2026, 08:30")
    with page.expect_download() as backup:
        page.get_by_role("link", name="Download").click()

    page.goto("/")
    held = []
    page.route("**/export?compressed", lambda route: held.append(route))
    page.route("**/gm/progress", lambda route: route.fulfill(body="0.40"))
    with page.expect_download() as export:
        page.get_by_role("link", name="Export").dblclick()
        expect(page.get_by_role("progressbar", name="Exporting")).to_have_attribute("value", "0.4")
        (asked,) = held
        asked.continue_()
    assert export.value.suggested_filename.endswith(".json.gz")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    page.get_by_role("link", name="Restore a campaign").click()
    page.get_by_label("The campaign's file").set_input_files(export.value.path())
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("link", name="Open")).to_have_count(2)

    page.get_by_role("link", name="Backups").click()
    page.get_by_label("The backup's file").set_input_files(backup.value.path())
    page.get_by_label("Replace every campaign").check()
    page.get_by_role("button", name="Restore from this file").click(timeout=30_000)
    expect(page.get_by_text("The backup is restored")).to_be_visible()
    expect(page.get_by_role("link", name="Open")).to_have_count(1)


def test_a_transfer_that_breaks_off_says_so_and_can_be_tried_again(game, gm_page):
    page = gm_page
    page.goto("/")
    page.route("**/export?compressed", lambda route: route.abort())
    page.get_by_role("link", name="Export").click()
    expect(page.get_by_role("alert")).to_contain_text("did not get through")
    page.unroute("**/export?compressed")
    with page.expect_download() as export:
        page.get_by_role("link", name="Export").click()

    page.get_by_role("link", name="Restore a campaign").click()
    page.get_by_label("The campaign's file").set_input_files(export.value.path())
    held = []
    page.route("**/gm/restore", lambda route: route.continue_() if held else held.append(route))
    page.wait_for_load_state()
    # The browser's Stop button, pressed once the bar has first asked how far it has got.
    page.evaluate("() => { const ask = fetch; window.fetch = async () => { window.fetch = ask; stop() } }")
    page.get_by_role("button", name="Restore").click(no_wait_after=True)
    expect(page.get_by_role("alert")).to_contain_text("You stopped waiting")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    held[0].abort()
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("link", name="Open")).to_have_count(2)
