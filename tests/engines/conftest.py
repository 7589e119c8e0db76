"""Firefox and WebKit, driven by Selenium on a virtual screen."""

from contextlib import ExitStack

import pytest

from tests.engines.windows import ENGINES, Window
from tests.server import Server


@pytest.fixture
def server(transactional_db):
    server = Server()
    yield server
    server.settle()
    server.stop()


@pytest.fixture(params=ENGINES)
def new_window(request, server):
    """Each window is a browser of its own, with its own cookies. A script error in any fails the test."""
    windows, browsers = [], ExitStack()

    def make(width, height):
        driver = ENGINES[request.param]()
        browsers.callback(driver.quit)
        windows.append(Window(driver, f"http://127.0.0.1:{server.port}"))
        driver.set_window_rect(0, 0, width, height)
        return windows[-1]

    with browsers:
        yield make
        assert [fault for window in windows for fault in window.faults()] == []
