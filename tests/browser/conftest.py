"""A real server and a real browser. Every page fails its test on a script error or a breach of the CSP."""

import os

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import sync_playwright

from combat.viewers import seat_cookie
from tests.browser.chromium import LAPTOP, PHONE, launch
from tests.demo import demo_for
from tests.game import Game, script_dice
from tests.server import Server

# Playwright keeps an event loop running in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

REPORT_BREACHES = """addEventListener("securitypolicyviolation", (e) =>
    console.error(`CSP breach: ${e.violatedDirective} ${e.blockedURI} ${e.sourceFile}:${e.lineNumber}`))"""


@pytest.fixture(scope="session")
def _server(django_db_setup):
    server = Server()
    yield server
    server.stop()


@pytest.fixture
def server(_server, transactional_db):
    yield _server
    _server.settle()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture
def new_page(browser, server):
    """Make a page with cookies of its own, on which `goto` takes a path. Options go to Playwright's context."""
    contexts, faults = [], []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(f"{page.url}: {error.stack or error}"))
        page.on("console", lambda message: message.text.startswith("CSP breach") and faults.append(message.text))
        page.on("response", lambda response: response.status == 500 and faults.append(f"500 from {response.url}"))

    def make(*, user=None, **options):
        context = browser.new_context(**{"base_url": server.url, **LAPTOP, **options})
        contexts.append(context)
        context.set_default_timeout(10_000)
        context.add_init_script(REPORT_BREACHES)
        context.on("page", watch)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": server.url}])
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def gm_page(new_page, gm):
    return new_page(user=gm)


@pytest.fixture
def new_phone(new_page):
    return lambda **options: new_page(**PHONE | options)


@pytest.fixture
def game(gm, server, monkeypatch):
    """The demo's ambush, on the table and not yet started. Unscripted dice show 3."""
    return Game(server.call(demo_for, gm=gm), script_dice(monkeypatch), server.call)


@pytest.fixture
def dashboard(game, gm_page):
    gm_page.goto(f"/gm/{game.campaign.pk}/")
    return gm_page


@pytest.fixture
def phone_of(game, new_phone, server):
    """A phone that is seated already."""

    def make(*names, **options):
        viewer, page = game.seat(*names), new_phone(**options)
        cookie = {"name": seat_cookie(game.campaign.pk), "value": game.tokens[viewer.seat], "url": server.url}
        page.context.add_cookies([cookie])
        page.goto(f"/seat/{game.campaign.pk}/")
        return page

    return make
