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


def link_for(host_client, name):
    return re.search(r"/welcome/[^<]+", host_client.post("/gm/accounts", {"name": name}).text)[0]


def works(link):
    return "no longer works" not in Client().get(link, follow=True).text


@pytest.mark.parametrize("name", ["ana", "other"])
def test_a_new_link_ends_the_old_one_and_can_be_cancelled(host_client, other_gm, name):
    old, new = link_for(host_client, name), link_for(host_client, name)
    assert (works(old), works(new)) == (False, True)
    host_client.post("/gm/accounts", {"cancel": name})
    assert not works(new)
    assert {user.username for user in User.objects.all()} == {"gm", "other"}
    assert log_in("other", PASSWORD).status_code == 302


@pytest.mark.parametrize(
    ("lan", "base"), [([("192.168.1.5", "wlan0")], "http://192.168.1.5:80"), ([], "http://127.0.0.1:8000")]
)
def test_an_invitation_has_an_address_that_others_can_reach(host_client, monkeypatch, lan, base):
    monkeypatch.setattr("campaign.web.addresses.lan_addresses", lambda: lan)
    page = host_client.post("/gm/accounts", {"name": "ana"}, headers={"host": "127.0.0.1:8000"}).text
    assert f">{base}/welcome/" in page
    assert ("only on this computer" in page) == (not lan)
    call_command("invite", "ana", stdout=(output := StringIO()))
    assert ("http://192.168.1.5:8000/welcome/" in output.getvalue()) == bool(lan)


def test_a_removed_gm_s_campaigns_pass_to_the_host_archived(host_client, gm, other_gm):
    theirs, browser = other_gm.campaigns.create(name="Core Worlds"), Client()
    browser.force_login(other_gm)
    for fields in ({"remove": "other"}, {"remove": "gm"}, {"cancel": "gm"}):
        assert browser.post("/gm/accounts", fields).status_code == 403
    assert "You get their 1 campaign" in host_client.get("/gm/accounts?remove=other").text
    assert "Nothing was changed" in host_client.post("/gm/accounts", {"remove": "gm"}, follow=True).text
    assert User.objects.count() == 2
    host_client.post("/gm/accounts", {"remove": "other"})
    theirs.refresh_from_db()
    assert (theirs.gm, theirs.archived, list(User.objects.all())) == (gm, True, [gm])
    assert browser.get("/").url.startswith("/login")


def test_the_host_finds_the_way_to_a_new_password(host_client):
    assert all('href="/gm/password"' in host_client.get(path).text for path in ("/", "/gm/accounts"))
    fields = {"old_password": PASSWORD, "new_password1": "something new", "new_password2": "something new"}
    assert "Your password is changed" in host_client.post("/gm/password", fields, follow=True).text
    assert log_in("gm", "something new").status_code == 302
