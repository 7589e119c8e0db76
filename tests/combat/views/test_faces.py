import base64
import json
import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.db.portraits import set_portrait
from campaign.models import Character, Portrait
from campaign.web.pictures import make_portrait
from combat.projection.faces import face_of
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.file_rows import UnreadableCampaign
from combat.viewers import Viewer
from tests.pictures import halves, saved, upload

JPEG = make_portrait(upload())


def picture_for(who):
    row = Character.objects.get(pk=who)
    set_portrait(row, JPEG)
    return row.portrait_id


def face(game, name, kind="screen"):
    return face_of(game.table, Viewer(kind, game.campaign), game[name])


def test_an_emblem_comes_from_name_and_kind(game):
    game.start()
    jedi, clone, one, two = (
        face(game, n) for n in ("Vessa Orin", "Sergeant Flint", "Battle droid 1", "Battle droid 2")
    )
    assert [each.figure for each in (jedi, clone, one)] == ["mystic", "trooper", "droid"]
    assert (one, one.foe, jedi.foe) == (two, True, False)


def test_a_strangers_emblem_does_not_tell_what_they_are(game):
    hermit = Character.objects.create(campaign=game.campaign, name="Hermit", role="npc", kind="Jedi")
    game.start().do("add", actors=hermit.pk, side="Separatists")
    assert (face(game, "Hermit").figure, face(game, "Hermit", "gm").figure) == ("person", "mystic")


def test_a_player_changes_their_own_picture_and_every_screen_gets_it(game, phone_client):
    phone, home = phone_client(game.start().seat("Dex Marrow")), f"/seat/{game.campaign.pk}/"
    game.do("map")
    mine, theirs = (f"{home}actor/{game.id(name)}/portrait" for name in ("Dex Marrow", "Vessa Orin"))
    assert phone.post(theirs, {"picture": upload()}).status_code == 404
    assert "Saved" in phone.post(mine, {"picture": upload()}).text
    address = f"portrait/{Portrait.objects.get().pk}"
    assert address in str(game.regions(Viewer("screen", game.campaign)))
    refused = phone.post(mine, {"picture": upload(b"text")})
    assert (refused.status_code, "not a picture" in refused.text) == (422, True)
    shown = phone.get(home + address)
    assert (shown.content, shown["Content-Type"]) == (JPEG, "image/jpeg")
    assert shown["Cache-Control"] == "private, max-age=31536000, immutable"
    phone.post(mine, {"remove": "true"})
    assert phone.get(home + address).status_code == 404


def test_a_hidden_combatants_picture_answers_as_if_there_were_none(game, phone_client, gm_client):
    phone, campaign = phone_client(game.seat("Dex Marrow")), game.campaign
    sniper = next(actor.id for actor in game.table.actors.values() if "Sniper" in actor.name)
    hidden, droid, template = map(picture_for, (sniper, game.id("Heavy droid"), game.template("Trooper")))

    def answers(picture):
        homes = f"/seat/{campaign.pk}/", f"/screen/{campaign.screen_token}/"
        return [(each.status_code, each.content) for each in (phone.get(f"{h}portrait/{picture}") for h in homes)]

    missing = answers(uuid.uuid4())
    assert answers(droid) == missing  # the encounter has not started
    game.start()
    assert answers(droid) == [(200, JPEG)] * 2
    assert answers(hidden) == answers(template) == missing
    assert str(hidden) not in str(game.regions(Viewer("screen", campaign)))
    assert gm_client.get(f"/gm/{campaign.pk}/portrait/{hidden}").content == JPEG


def test_a_templates_copies_share_its_picture_and_no_command_loads_it(game):
    template = game.template("Trooper")
    picture_for(template)
    with CaptureQueriesContext(connection) as queries:
        game.start().do("add", actors=template, count=3, side="Separatists")
    assert not [query for query in queries if '"campaign_portrait"' in query["sql"]]
    second = picture_for(template)
    assert (Portrait.objects.get().character_set.count(), face(game, "Trooper 2").picture) == (4, str(second))


def test_pictures_travel_in_a_campaign_file(game, other_gm):
    picture_for(game.id("Dex Marrow"))
    copy = restore_campaign(gm=other_gm, content=export_campaign(game.campaign.pk))
    portrait = copy.character_set.get(name="Dex Marrow").portrait
    assert (portrait.campaign, portrait.jpeg) == (copy, JPEG)


@pytest.mark.parametrize("content", [b"", b"<svg/>", JPEG[:-300], saved(halves(), "JPEG")], ids=len)
def test_a_campaign_file_with_something_else_for_a_picture_is_refused(game, other_gm, content):
    picture_for(game.id("Dex Marrow"))
    file = json.loads(export_campaign(game.campaign.pk))
    file["tables"]["portraits"][0]["jpeg"] = base64.b64encode(content).decode()
    with pytest.raises(UnreadableCampaign, match="In “portraits”, row 1, “jpeg”: it is not a"):
        restore_campaign(gm=other_gm, content=json.dumps(file).encode())
    assert not other_gm.campaigns.exists()
