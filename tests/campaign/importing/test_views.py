import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.models import Character

GUARD = "Guard\nDEX 3D\nBlaster 4D\nMove: 9\nOwes <the dockmaster> 5 & more"


@pytest.fixture
def post(gm_client, campaign):
    return lambda headers=None, **data: gm_client.post(reverse("import", args=[campaign.pk]), data, headers=headers)


def carried(response):
    return dict(re.findall(r'type="hidden" name="(read|asked|side)" value="(\w*)"', response.text))


def test_only_the_campaign_s_gm_may_import(client, campaign, other_gm):
    url = reverse("import", args=[campaign.pk])
    assert client.post(url, {"text": GUARD}).url.startswith("/login")
    client.force_login(other_gm)
    assert client.post(url, {"text": GUARD}).status_code == 404


def test_the_preview_marks_unread_text_and_saves_nothing(post):
    page = post(text=GUARD + "\nFears the dark", save="yes").text
    assert "<mark>Fears the dark</mark>" in page
    assert "<the dockmaster>" not in page
    assert not Character.objects.exists()


def test_a_refusal_keeps_what_was_typed(post):
    response = post(text="Dear diary")
    assert (response.status_code, "No stat block" in response.text, "Dear diary<" in response.text) == (400, True, True)


def test_corrections_are_saved(post):
    form = carried(post(text=GUARD)) | {"text": GUARD, "save": "yes", "role": "npc", "0-name": "Warden"}
    refused = post(**form, **{"0-strength": "mighty"})
    assert ("is not a die code" in refused.text, 'value="mighty"' in refused.text) == (True, True)
    assert "was not understood" in post(**form, **{"0-skills": "dodge four"}).text
    assert not Character.objects.exists()
    post(**form, **{"0-strength": "4d", "0-skills": "dodge 5D"})
    row = Character.objects.get()
    assert (row.name, row.role, row.strength, row.skills.get().name) == ("Warden", "npc", "4D", "dodge")


def test_an_entry_can_be_left_out(post):
    text = GUARD + "\n\nClerk\nDEX 2D"
    post(text=text, save="yes", **carried(post(text=text)), **{"0-out": "on"})
    assert Character.objects.get().name == "Clerk"


def test_a_name_in_use_asks_first_even_if_it_came_after_the_preview(post, campaign):
    form = carried(post(text=GUARD))
    old = Character.objects.create(campaign=campaign, name="guard")
    asked = post(text=GUARD, save="yes", existing="replace", **form)
    assert ("Already in this campaign" in asked.text, Character.objects.get().move) == (True, 10)
    post(text=GUARD, save="yes", existing="replace", **carried(asked))
    assert list(Character.objects.values_list("pk", "move")) == [(old.pk, 9)]


def test_an_upload_is_previewed(post):
    assert "Zoë" in post(file=SimpleUploadedFile("any.bin", "Name;DEX\nZoë;3D".encode("cp1252"))).text


def test_saving_from_an_encounter_asks_for_them_to_be_placed(post):
    htmx = {"HX-Request": "true"}
    preview = post(htmx, text=GUARD, side="foes")
    assert "<html" not in preview.text
    saved = post(htmx, text=GUARD, save="yes", count="3", **carried(preview))
    placing = json.loads(re.search("data-then-do=\"add\" data-with='(.*?)'", saved.text)[1])
    assert placing == {"actors": [str(Character.objects.get().pk)], "side": "foes", "count": 3}


def test_a_whole_library_pasted_into_an_encounter_is_saved_but_does_not_join(post):
    htmx, text = {"HX-Request": "true"}, "\n".join(f"Guard {number}. All stats 2D." for number in range(41))
    preview = post(htmx, text=text, side="foes")
    assert "add to the fight" not in preview.text
    saved = post(htmx, text=text, save="yes", **carried(preview))
    assert ("data-then-do" in saved.text, Character.objects.count()) == (False, 41)
