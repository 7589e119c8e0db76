import re
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client

from campaign.server.invitations import first_start_path
from tests.conftest import PASSWORD


def log_in(name, password, address="127.0.0.1"):
    return Client().post("/login", {"username": name, "password": password}, REMOTE_ADDR=address)


def choose_password(link, password):
    browser = Client()
    form = browser.get(link, follow=True)
    browser.post(form.request["PATH_INFO"], {"new_password1": password, "new_password2": password})
    return browser


@pytest.fixture
def host_client(gm, gm_client):
    gm.is_superuser = True
    gm.save()
    return gm_client


def test_the_first_start_link_makes_the_host_once(client, db):
    link, account = first_start_path(), {"username": "ana", "password1": PASSWORD, "password2": PASSWORD}
    assert link.rpartition("/")[2] not in client.get("/login").text
    assert client.post("/start/guess", account).url == "/login"
    assert "too common" in client.post(link, account | {"password1": "password", "password2": "password"}).text
    assert not User.objects.exists()
    assert client.post(link, account).url == "/"
    assert client.get("/gm/accounts").status_code == 200
    assert Client().post(link, account | {"username": "bob"}).url == "/login"
    assert [user.username for user in User.objects.all()] == ["ana"]


def test_the_host_invites_a_gm_by_a_link_that_works_once(host_client):
    link = re.search(r"/welcome/[^<]+", host_client.post("/gm/accounts", {"name": "ana"}).text)[0]
    assert log_in("ana", "").status_code == 200
    ana = choose_password(link, "ana's own words")
    assert ana.get("/gm/password").status_code == 200
    assert ana.post("/gm/accounts", {"name": "gm"}).status_code == 403
    assert "no longer works" in Client().get(link).text
    assert log_in("Ana", "ana's own words").status_code == 302
    assert "ana is a GM already" in host_client.post("/gm/accounts", {"name": "Ana"}).text


@pytest.mark.parametrize("name", ["", "two words", "<b>", "a\0b", "x" * 151])
def test_a_name_that_cannot_log_in_is_refused(host_client, name):
    assert "A name is one word" in host_client.post("/gm/accounts", {"name": name}).text
    assert User.objects.count() == 1


def test_a_reset_link_replaces_the_password_and_ends_old_logins(gm_client):
    output = StringIO()
    call_command("invite", "gm", stdout=output)
    assert log_in("other", PASSWORD).status_code == 200
    choose_password(re.search(r"/welcome/\S+", output.getvalue())[0], "something new")
    assert (log_in("gm", PASSWORD).status_code, log_in("gm", "something new").status_code) == (200, 302)
    assert gm_client.get("/gm/password").url.startswith("/login")
    with pytest.raises(CommandError, match="valid username"):
        call_command("invite", "two words")


def test_wrong_passwords_are_throttled_by_address(gm):
    for _ in range(12):
        assert log_in("gm", PASSWORD).status_code == 302
    for _ in range(10):
        assert "do not match" in log_in("gm", "guess").text
    assert "Wait five minutes" in log_in("gm", PASSWORD).text
    assert log_in("gm", PASSWORD, address="127.0.0.2").status_code == 302


def test_wrong_passwords_from_many_addresses_are_throttled_by_name(gm, other_gm):
    for number in range(30):
        log_in("GM", "guess", address=f"127.0.1.{number}")
    assert "Wait five minutes" in log_in("gm", PASSWORD).text
    assert log_in("other", PASSWORD).status_code == 302
