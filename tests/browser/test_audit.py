"""The audit catches each fault that it looks for."""

import pytest

from tests.browser.audit import audit, faults, nothing_moves

PAGE = """<!doctype html><html lang="en"><title>Audit</title>
<style>button { display: block; width: 90px; height: 44px; white-space: nowrap }</style>
<main><h1>Audit</h1>%s</main></html>"""
LONG_LIST = '<div %s style="height: 60px; overflow: auto"><button>Aim</button><button>Fire</button></div>'


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context(viewport={"width": 360, "height": 600}) as context:
        yield context.new_page()


def show(page, html):
    page.goto("about:blank")
    page.set_content(PAGE % html)


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<button style="height: 40px">Fire</button>', "is small: 90×40"),
        ('<button style="margin-top: 600px">Fire</button>', "is off screen"),
        ('<button>Fire</button><p style="position: relative; margin-top: -15px">Odds</p>', "is covered by p “Odds”"),
        (LONG_LIST % "", "is clipped by div"),
        ('<button style="font: 16px Liberation Sans Narrow, serif">Fire at will now</button>', "words do not fit"),
        ('<p style="width: 400px">Odds</p>', "scrolls sideways"),
    ],
)
def test_a_control_out_of_reach_is_found(page, html, fault):
    show(page, html)
    (found,) = faults(page, axe=False)
    assert fault in found


def test_axe_is_heard(page):
    show(page, "<button></button>")
    with pytest.raises(AssertionError, match="axe button-name"):
        audit(page)


def test_a_list_that_is_meant_to_scroll_passes(page):
    show(page, LONG_LIST % "data-scrolls")
    assert faults(page) == []
    assert page.evaluate("document.querySelector('div').scrollTop") == 0


def test_a_control_that_a_push_moves_is_found(page):
    push = "(html) => { news.innerHTML = html; document.dispatchEvent(new Event('pushed')) }"
    show(page, '<p id="news">Miss</p><button>Fire</button>')
    with nothing_moves(page):
        page.evaluate(push, "Hit")
    with pytest.raises(AssertionError, match="“Fire” moved"), nothing_moves(page):
        page.evaluate(push, "Hit<br>Wounded")
