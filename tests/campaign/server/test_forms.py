"""No form acts twice, and none loses what was typed to a login that ran out."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponseRedirect
from django.test import Client

from campaign.models import Campaign, CatalogueArmour, Character
from campaign.server.repeats import TOKEN, each_form_once
from combat.models import Encounter
from combat.storage.campaign_file import export_campaign
from tests.conftest import PASSWORD

NEW_ENCOUNTER = {"name": "Docks", "sides": "Us, Them", "notes": 'A "quiet" <night>'}


@pytest.fixture
def strict(gm):
    client = Client(enforce_csrf_checks=True)
    client.force_login(gm)
    return client


def hidden(page):
    found = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', page.text)
    return {name: unescape(value) for name, value in found}


def drawn(client):
    return {TOKEN: hidden(client.get("/"))[TOKEN]}


@pytest.mark.parametrize("form", ["create", "demo", "restore", "encounter", "copy", "admin"])
def test_a_form_sent_twice_acts_once_and_a_new_drawing_of_it_acts_again(strict, campaign, form):
    encounter = Encounter.objects.create(campaign=campaign, name="Docks")
    content = export_campaign(campaign.pk)
    model, path, fields = {
        "create": (Campaign, "/", {"name": "Core", "preset": "house"}),
        "demo": (Campaign, "/", {"demo": 1}),
        "restore": (Campaign, "/gm/restore", {}),
        "encounter": (Encounter, f"/gm/{campaign.pk}/encounters", NEW_ENCOUNTER),
        "copy": (Encounter, f"/gm/{campaign.pk}/encounter-{encounter.pk}", {"copy": 1}),
        "admin": (CatalogueArmour, f"/admin/campaign/cataloguearmour/add/?campaign={campaign.pk}", vest(campaign)),
    }[form]

    def send(token):
        upload = {"file": SimpleUploadedFile("campaign.json", content)} if form == "restore" else {}
        return strict.post(path, fields | token | upload)

    token, before = drawn(strict), model.objects.count()
    first, second = send(token), send(token)
    assert (first.status_code, second["Location"], model.objects.count()) == (302, first["Location"], before + 1)
    if form != "admin":
        send(drawn(strict))
        assert model.objects.count() == before + 2


def test_an_import_saved_twice_is_saved_once(strict, campaign):
    path, paste = f"/gm/{campaign.pk}/import", {"text": "Guard\nDEXTERITY 2D\nSTRENGTH 3D\nMove: 10"}
    preview = strict.post(path, paste | drawn(strict))
    answers = [strict.post(path, hidden(preview) | paste | {"save": 1}).status_code for _ in range(2)]
    assert (answers, Character.objects.count()) == ([302, 302], 1)


def vest(campaign):
    return {"campaign": campaign.pk, "name": "Vest", "physical": "1D", "energy": "1D"}


def test_a_choice_that_is_changed_and_changed_back_is_no_repeat(strict, campaign):
    encounter, token = Encounter.objects.create(campaign=campaign, name="Docks"), drawn(strict)
    for name in ("Pier", "Quay", "Pier"):
        strict.post(f"/gm/{campaign.pk}/encounter-{encounter.pk}", {"name": name} | token)
    assert Encounter.objects.get().name == "Pier"


def test_a_repeat_waits_for_the_first_and_gets_its_cookies(rf, monkeypatch):
    waiting, calls = threading.Event(), []
    monkeypatch.setattr("campaign.server.repeats.time.sleep", lambda seconds: waiting.set())

    def view(request):
        calls.append(waiting.wait(30))
        response = HttpResponseRedirect("/done")
        response.set_cookie("seat", "mine")
        return response

    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(each_form_once(view), [rf.post("/", {TOKEN: "at-once"}) for _ in range(2)]))
    assert (calls, [answer.cookies["seat"].value for answer in answers]) == ([True], ["mine", "mine"])


def test_an_answer_is_not_repeated_to_someone_who_has_logged_out(strict, campaign):
    path, fields = f"/gm/{campaign.pk}/encounters", NEW_ENCOUNTER | drawn(strict)
    assert strict.post(path, fields).status_code == 302
    del strict.cookies["wilddie_gm"]
    assert "Log in again" in strict.post(path, fields).text


@pytest.mark.parametrize("in_the_admin", [False, True])
def test_a_form_sent_after_the_login_ran_out_goes_through_with_the_next(strict, campaign, in_the_admin):
    model, path, fields = Encounter, f"/gm/{campaign.pk}/encounters", NEW_ENCOUNTER
    if in_the_admin:
        model, fields = CatalogueArmour, vest(campaign)
        path = f"/admin/campaign/cataloguearmour/add/?campaign={campaign.pk}"
    token = drawn(strict)
    del strict.cookies["wilddie_gm"]
    asked = strict.post(path, fields | token)
    wrong = strict.post(path, hidden(asked) | {"again-username": "gm", "again-password": "not the one"})
    assert "do not match" in wrong.text
    assert "not the one" not in wrong.text
    assert not model.objects.exists()
    strict.post(path, hidden(wrong) | {"again-username": "gm", "again-password": PASSWORD})
    assert model.objects.get().name == fields["name"]
    assert in_the_admin or model.objects.get().notes == fields["notes"]


def test_logging_in_with_a_form_needs_its_token_and_opens_only_your_own_campaigns(strict, campaign, other_gm):
    path, token = f"/gm/{campaign.pk}/encounters", drawn(strict)
    del strict.cookies["wilddie_gm"]
    login = NEW_ENCOUNTER | {"again-username": "gm", "again-password": PASSWORD}
    assert strict.post(path, login).status_code == 403
    assert strict.post(path, login | token | {"again-username": "other"}).status_code == 404
    assert not Encounter.objects.exists()
