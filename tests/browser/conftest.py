"""A real server and a real browser. Every page fails its test on a script error or a breach of the CSP."""

import asyncio
import os
import shutil
import socket
import threading
import time

import pytest
import uvicorn
from channels.db import database_sync_to_async
from django.conf import settings
from django.test import Client
from playwright.sync_api import sync_playwright

from combat.demo import create_demo
from combat.viewers import seat_cookie
from tests.game import Game, script_dice

# Playwright keeps an event loop running in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

# Not localhost, so that pages are an insecure context, as they are on a phone.
HOST = "table.test"
LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
REPORT_BREACHES = """addEventListener("securitypolicyviolation", (e) =>
    console.error(`CSP breach: ${e.violatedDirective} ${e.blockedURI} ${e.sourceFile}:${e.lineNumber}`))"""


class Server:
    def __init__(self):
        from campaign.server.asgi import application

        self._socket = socket.create_server(("127.0.0.1", 0))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = self._socket.getsockname()[1]
        self.url = f"http://{HOST}:{self.port}"
        config = uvicorn.Config(
            application, ws="websockets-sansio", lifespan="off", log_config=None, timeout_graceful_shutdown=2
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)
        self._thread.start()
        while not self._uvicorn.started and self._thread.is_alive():
            time.sleep(0.01)

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        await self._uvicorn.serve([self._socket])

    def call(self, function, *args, **kwargs):
        """Run a function as a view would be run, so that what it saves is pushed to the open pages."""
        work = database_sync_to_async(function, thread_sensitive=False)(*args, **kwargs)
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    def settle(self):
        """Wait for requests and sockets to end, so that none of them meets an emptied database."""
        deadline = time.monotonic() + 5
        while self._uvicorn.server_state.tasks and time.monotonic() < deadline:
            time.sleep(0.01)

    def stop(self):
        self._uvicorn.should_exit = True
        self._thread.join(10)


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
    names = ("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, names)), None),
            args=[
                "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--no-proxy-server",
            ],
        )
        yield browser
        browser.close()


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
    return Game(server.call(create_demo, gm=gm), script_dice(monkeypatch), server.call)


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
