"""People at a real `wilddie play` process, without a browser. tests/services.py starts the processes."""

import http.client
import json
import re
import secrets
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from websockets import ConnectionClosed
from websockets.sync.client import connect

from tests.services import Game as Play
from tests.services import Postgres, Redis

PATIENCE = 60  # seconds: every wait ends on an event, so only a failure takes this long
UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


@contextmanager
def club(data, *, workers=2, durable=False):
    """`wilddie play` on its own PostgreSQL and Redis. Yields the three."""
    with (
        Postgres(durable=durable) as postgres,
        Redis() as redis,
        Play(data, "--workers", workers, DATABASE_URL=postgres.url, REDIS_URL=redis.url) as play,
    ):
        yield play, postgres, redis


class Visitor:
    """Cookies, and one kept connection. `home` is their live page, which relative paths start from."""

    def __init__(self, port, home="/", cookies=()):
        self.port, self.home, self.cookies = port, home, dict(cookies)
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        """The next request opens a new connection."""
        self._connection.close()

    def another_tab(self):
        return Visitor(self.port, self.home, self.cookies)

    @property
    def headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, "X-CSRFToken": self.cookies.get("csrftoken", "")}

    def request(self, path="", form=None):
        """A POST if there is a form. The response has its `text`."""
        path = path if path.startswith("/") else self.home + path
        method, body = ("GET", None) if form is None else ("POST", urlencode(form, doseq=True))
        try:
            self._connection.request(
                method, path, body, self.headers | {"Content-Type": "application/x-www-form-urlencoded"}
            )
            response = self._connection.getresponse()
            response.text = response.read().decode(errors="replace")  # a download may be a workbook
        except (OSError, http.client.HTTPException) as error:
            self.close()
            raise ConnectionError(error) from error
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(cookie).items()}
        return response

    def submit(self, path, **form):
        """Open a page and send its form. Returns where that leads."""
        self.request(path)
        response = self.request(path, form)
        assert response.status == 302, response.text
        return response.headers["Location"]

    def send(self, kind, *, key=None, **fields):
        return self.request(f"do/{kind}", fields | {"key": key or secrets.token_hex(16)})

    def do(self, kind, **fields):
        response = self.send(kind, **fields)
        assert response.status == 200, response.text

    def watch(self):
        return Screen(self)


def first_gm(play):
    """Make the first account of a fresh installation, and open the demo as its GM."""
    gm, password = Visitor(play.port), secrets.token_hex(8)
    gm.submit(re.search(r"/start/\w+", play.output)[0], username="gm", password1=password, password2=password)
    return new_demo(gm)


def new_demo(gm):
    """The same GM, at the dashboard of one more demo campaign."""
    gm.close()
    tab = gm.another_tab()
    tab.home = tab.submit("/", demo="1")
    return tab


def exported(gm):
    """The whole campaign, as the GM would download it."""
    return json.loads(gm.request("export").text)


def join_path(gm):
    return re.search(r"/join/\w+", gm.request("invite").text)[0]


def seated(gm, *character_ids):
    """A phone that has joined the GM's table."""
    phone = Visitor(gm.port)
    phone.home = phone.submit(join_path(gm), characters=character_ids)
    return phone


def table_screen(gm):
    return Visitor(gm.port, re.search(r"/screen/[\w-]+/", gm.request("invite").text)[0])


class Screen:
    """A socket, and the regions that a page would be showing. It does not reconnect."""

    def __init__(self, visitor):
        address = f"127.0.0.1:{visitor.port}"
        self.regions, self.versions, self.closed = {}, [], False
        self._changed = threading.Condition()
        self._closing = ExitStack()
        opening = connect(
            f"ws://{address}{visitor.home}live",
            origin=f"http://{address}",
            additional_headers=visitor.headers,
            open_timeout=PATIENCE,
            max_size=None,
            proxy=None,
        )
        self._socket = self._closing.enter_context(opening)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closing.close()
        self._reader.join()

    @property
    def version(self):
        return self.versions[-1] if self.versions else None

    @property
    def close_code(self):
        return self._socket.close_code

    def wait_for(self, condition):
        """`condition` is given this screen, after each message."""
        with self._changed:
            assert self._changed.wait_for(lambda: condition(self), PATIENCE), f"still at {self.version}"
        return self

    def _read(self):
        with suppress(ConnectionClosed):
            for text in self._socket:
                message = json.loads(text)
                with self._changed:
                    self.regions |= message["regions"]
                    self.versions.append(message["version"])
                    self._changed.notify_all()
        with self._changed:
            self.closed = True
            self._changed.notify_all()
