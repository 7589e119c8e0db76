"""The motions of play, for browser tests."""

import re

from playwright.sync_api import expect


def tap(page, name, *, exact=False):
    """Press the button whose name starts so. Playwright waits out the guard against double taps, as a person would."""
    within = page.locator("dialog[open], body:not(:has(dialog[open]))")
    button = within.get_by_role("button", name=name if exact else re.compile(f"^{re.escape(name)}"), exact=exact).first
    # Of several taps made before a new page's scripts have come, only the last would count.
    button.wait_for()
    page.wait_for_load_state()
    button.click()


def pick(page, name):
    """Choose one of the turn's chips, or take it from the pick-list where its chip does not fit."""
    form = page.locator("[data-composer]")
    chip = form.get_by_role("radio", name=name).or_(form.get_by_role("checkbox", name=name))
    listed = form.locator(".pick:visible select", has_text=name)
    chip.or_(listed).first.wait_for()
    if chip.count():
        chip.first.click()
    else:
        listed.select_option(listed.locator("option", has_text=name).first.get_attribute("value"))


def unfold(page, title):
    page.locator("summary:visible", has_text=title).first.click()


def press(page, key):
    page.wait_for_selector("body:not(.busy)")
    page.keyboard.press(key)


def sees(page, region, text):
    expect(page.locator(f"#{region}")).to_contain_text(text)
