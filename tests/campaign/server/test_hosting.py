"""docs/hosting.md, followed to the letter: nginx with TLS before two workers on PostgreSQL and Redis."""

import http.client
import json
import re
import socket
import ssl
import subprocess
from contextlib import closing
from http.cookies import SimpleCookie
from types import SimpleNamespace
from urllib.parse import urlencode

import psycopg
import pytest
from websockets import InvalidStatus
from websockets.sync.client import connect

from tests.conftest import PASSWORD
from tests.services import ROOT, Game, Postgres, Redis, Service, program, wilddie

NAME = "club.test"


class Nginx(Service):
    upstream = None

    def command(self):
        certificate = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem"
        )
        names = ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME}"]
        subprocess.run([program("openssl"), *certificate.split(), *names], cwd=self.folder, check=True)
        recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
        recipe = recipe.replace("/etc/letsencrypt/live/dice.example.org/", "").replace("dice.example.org", NAME)
        recipe = recipe.replace(":8000", f":{self.upstream}").replace("listen 443", f"listen 127.0.0.1:{self.port}")
        scratch = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch} {recipe} }}"
        )
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


class Visitor:
    """Keeps its cookies, and checks the certificate."""

    def __init__(self, nginx, address="127.0.0.1"):
        self.nginx, self.address, self.cookies = nginx, address, SimpleCookie()
        self.trust = ssl.create_default_context(cafile=nginx.folder / "fullchain.pem")

    def dial(self):
        return socket.create_connection(("127.0.0.1", self.nginx.port), 30, (self.address, 0))

    def cookie_header(self):
        return {"Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())}

    def socket(self, path, *, origin):
        url = f"wss://{NAME}:{self.nginx.port}{path}"
        return connect(url, sock=self.dial(), ssl=self.trust, origin=origin, additional_headers=self.cookie_header())

    def request(self, path, form=None, **headers):
        with closing(http.client.HTTPConnection(NAME, self.nginx.port)) as connection:
            connection.sock = self.trust.wrap_socket(self.dial(), server_hostname=NAME)
            headers |= self.cookie_header()
            if form:
                form = urlencode(form | {"csrfmiddlewaretoken": self.cookies["csrftoken"].value})
                headers["Content-Type"] = "application/x-www-form-urlencoded"
                headers["Origin"] = f"https://{NAME}:{self.nginx.port}"
            connection.request("POST" if form else "GET", path, form, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """It starts from a laptop's SQLite backup, in which a GM was invited."""
    laptop, data, nginx = tmp_path_factory.mktemp("laptop"), tmp_path_factory.mktemp("club"), Nginx()
    with Postgres() as postgres, Redis() as redis:
        variables = {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "WILDDIE_URL": f"https://{NAME}:{nginx.port}",
        }
        assert wilddie(laptop, "invite", "ana").returncode == 0
        assert wilddie(laptop, "backup", laptop / "saved").returncode == 0
        assert wilddie(data, "restore", laptop / "saved", **variables).returncode == 0
        with Game(data, "--workers", 2, **variables) as game:
            nginx.upstream = game.port
            with nginx:
                yield SimpleNamespace(**locals())


def test_the_deployment_check_is_clean(club):
    result = wilddie(club.data, "check", "--deploy", "--fail-level", "WARNING", **club.variables)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_role_that_does_not_own_its_database_is_told_so(club, tmp_path):
    with psycopg.connect(club.postgres.url, autocommit=True) as connection:
        connection.execute("CREATE ROLE lodger LOGIN")
        connection.execute("CREATE DATABASE let")
    url = f"postgres://lodger@127.0.0.1:{club.postgres.port}/let"
    assert "must own it" in wilddie(tmp_path, "invite", "ana", DATABASE_URL=url).stderr


@pytest.fixture(scope="module")
def ana(club):
    ana = Visitor(club.nginx)
    link = re.search(r"/welcome/\S+", wilddie(club.data, "invite", "ana", **club.variables).stdout)[0]
    form = ana.request(link).headers["Location"]
    ana.request(form)
    assert ana.request(form, {"new_password1": PASSWORD, "new_password2": PASSWORD}).status == 302
    return ana


def test_a_gm_from_the_laptop_logs_in_over_tls(club, ana):
    assert f"GM: https://{NAME}:{club.nginx.port}/\n" in club.game.output
    page = ana.request("/gm/accounts")
    assert (page.status, ana.cookies["wilddie_gm"]["secure"]) == (200, True)
    assert f"wss://{NAME}:{club.nginx.port}" in page.headers["Content-Security-Policy"]
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]


def test_the_table_is_live_through_the_proxy_and_only_for_the_sites_own_pages(club, ana):
    new_campaign = "print(User.objects.get().campaigns.create(name='Sieges').pk)"
    campaign_id = wilddie(club.data, "shell", "-v0", "-c", new_campaign, **club.variables).stdout.strip()
    with ana.socket(f"/gm/{campaign_id}/live", origin=club.variables["WILDDIE_URL"]) as live:
        assert json.loads(live.recv(30))["regions"]
    with pytest.raises(InvalidStatus, match="403"):
        ana.socket(f"/gm/{campaign_id}/live", origin="https://elsewhere.test")


def test_only_the_named_host_is_served_and_only_over_tls(club):
    assert Visitor(club.nginx).request("/login", Host="elsewhere.test").status == 400
    assert club.game.request("/login", Host=NAME)[0].headers["Location"] == f"https://{NAME}/login"


def test_the_throttle_counts_a_visitors_real_address_across_workers(club):
    guesser, neighbour = Visitor(club.nginx, "127.0.0.2"), Visitor(club.nginx, "127.0.0.3")
    guess = {"username": "nobody", "password": "guess"}
    guesser.request("/login")
    neighbour.request("/login")
    for number in range(10):
        another = guess | {"password": f"guess {number}"}
        assert "do not match" in guesser.request("/login", another, **{"X-Forwarded-For": f"127.0.1.{number}"}).text
    assert "Wait five minutes" in guesser.request("/login", guess).text
    assert "do not match" in neighbour.request("/login", guess).text


def test_pages_work_while_redis_is_down_and_as_soon_as_postgresql_is_back(club):
    visitor = Visitor(club.nginx, "127.0.0.4")
    visitor.request("/login")
    club.redis.stop()
    club.postgres.stop()
    club.postgres.start()
    try:
        assert "do not match" in visitor.request("/login", {"username": "nobody", "password": "guess"}).text
        assert {visitor.request("/health").status for _ in range(10)} == {200}
    finally:
        club.redis.start()
