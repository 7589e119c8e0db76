"""A region ends up as its new HTML says, and keeps the elements that stay."""

import random

import pytest
from django.conf import settings

MORPH = (settings.ASSETS / "static/js/morph.js").read_text().replace("export function", "function")


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content('<div id="region"></div>')
        page.add_script_tag(content=MORPH)
        yield page


def show(page, html):
    page.evaluate("(html) => morph(region, html)", html)


def start(page, html):
    page.evaluate("(html) => { region.innerHTML = html }", html)


def some_html(chance, ids, depth=3):
    parts = []
    for _ in range(chance.randrange(5) if depth else 0):
        tag = chance.choice(["div", "span", "b", ""])
        named = f' id="{ids.pop(chance.randrange(len(ids)))}"' if ids and chance.random() < 0.3 else ""
        styled = chance.choice(["", ' class="one"', ' class="two"', " hidden", ' tabindex="0"'])
        parts.append(
            f"<{tag}{named}{styled}>{some_html(chance, ids, depth - 1)}</{tag}>" if tag else chance.choice("a b")
        )
    return "".join(parts)


def test_any_region_becomes_any_other(page):
    chance = random.Random(1)
    series = [some_html(chance, ["x", "y", "z.1", "9"]) for _ in range(1500)]
    wrong = """(series) => series.filter((html) => {
        [...region.querySelectorAll("[tabindex]")].at(-1)?.focus();
        morph(region, html);
        const meant = region.cloneNode();
        meant.innerHTML = html;
        return !region.isEqualNode(meant);
    })"""
    assert page.evaluate(wrong, series) == []


@pytest.mark.parametrize(
    "after",
    [
        '<p>News</p> <div><form id="turn"><b>2</b> <input name="label"></form></div>',
        '<div><input name="other"></div><div><form id="turn"><input name="label"> <b>2</b></form></div>',
        '<div><form id="turn"><input name="label"></form></div>',
    ],
)
def test_typing_goes_on_whatever_changes_around_it(page, after):
    start(page, '<i>Old</i> <div><form id="turn"><input name="label"></form></div> <u>Old</u>')
    page.locator("[name=label]").press_sequentially("smo")
    show(page, after)
    page.keyboard.type("ke")
    assert page.locator("[name=label]").input_value() == "smoke"


def test_what_was_typed_for_one_question_is_not_left_in_the_next(page):
    start(page, '<section id="first"><input></section>')
    page.locator("input").fill("14")
    show(page, '<section id="second"><input></section>')
    assert page.locator("input").input_value() == ""


def test_folds_stay_open_and_parts_that_scripts_fill_are_left_alone(page):
    html = (
        '<details><summary>{0}</summary></details><p hx-morph-skip>{0}</p><b title="{0}" hx-morph-skip-children>{0}</b>'
    )
    start(page, html.format("old"))
    page.locator("summary").click()
    show(page, html.format("new"))
    assert page.locator("details[open]").inner_text() == "new"
    assert page.locator("p, b[title=new]").all_inner_texts() == ["old", "old"]


def test_typing_goes_on_when_its_form_changes_places(page):
    start(page, '<p>News</p> <b>2</b> <form><input name="label"></form>')
    page.locator("input").press_sequentially("smo")
    show(page, '<form><input name="label"></form> <p>News</p> <b>2</b>')
    page.keyboard.type("ke")
    assert page.locator("input").input_value() == "smoke"
    assert page.locator("#region > *").all_inner_texts() == ["", "News", "2"]
