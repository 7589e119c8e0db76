import json
import re
import uuid
from contextlib import nullcontext

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.models import Campaign, Character, Seat
from campaign.starter import add_demo_party, create_campaign
from combat.models import Receipt
from combat.storage.campaign_file import TABLES, export_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.file_rows import UnreadableCampaign
from rules.base.refusal import Refusal
from tests.game import Game

ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@pytest.fixture
def played(gm):
    campaign = create_campaign(gm=gm, name="Sieges “19 BBY”", preset="soulier")
    add_demo_party(campaign)
    flint = campaign.character_set.get(name="Sergeant Flint")
    flint.seat = campaign.seats.create(token_hash="SEAT-HASH")
    flint.save()
    encounter = campaign.encounters.create(name="Ambush")
    changes = [[f"actor/{flint.pk}/ammunition", {str(flint.weapons.first().pk): 3}, {"by": flint.pk.hex}]]
    campaign.entries.create(number=1, kind="attack", encounter=encounter, changes=changes)
    Campaign.objects.update(encounter_id=encounter.pk, clock=60)
    return campaign


@pytest.fixture
def file(played):
    return json.loads(export_campaign(played.pk))


def without_ids(content):
    tables = json.loads(re.sub("[0-9a-f]{32}", "ID", ID.sub("ID", content.decode())))["tables"]
    return {name: sorted(json.dumps(row, sort_keys=True) for row in rows) for name, rows in tables.items()}


def test_every_model_is_exported_or_knowingly_left_out():
    ours = {model for app in ("campaign", "combat") for model in apps.get_app_config(app).get_models(True)}
    assert ours - {model for model, _ in TABLES.values()} == {Seat, Receipt}


def test_a_file_holds_no_secret(played, gm):
    text = export_campaign(played.pk).decode()
    for secret in gm.password, "SEAT-HASH", played.screen_token, played.join_code, str(played.seats.get().pk):
        assert secret not in text


def test_a_campaign_restores_whole_for_another_gm(played, other_gm):
    original = export_campaign(played.pk)
    copy = restore_campaign(gm=other_gm, content=original)
    again = export_campaign(copy.pk)
    assert without_ids(again) == without_ids(original)
    assert not {*ID.findall(original.decode())} & {*ID.findall(again.decode())}
    assert (copy.gm, copy.encounter_id) == (other_gm, copy.encounters.get().pk)
    assert export_campaign(played.pk) == original


def test_ids_are_remapped_in_values_keys_and_longer_strings(played, gm):
    copy = restore_campaign(gm=gm, content=export_campaign(played.pk))
    flint = copy.character_set.get(name="Sergeant Flint")
    assert copy.name == "Sieges “19 BBY” (restored)"
    assert copy.entries.get().changes == [
        [f"actor/{flint.pk}/ammunition", {str(flint.weapons.first().pk): 3}, {"by": flint.pk.hex}]
    ]


def test_a_copy_made_in_mid_question_plays_on_and_undoes_without_touching_its_original(game, gm):
    game.start(choice="last")
    game.attack("Heavy droid", "Dex Marrow")
    original = export_campaign(game.campaign.pk)
    copy = Game(restore_campaign(gm=gm, content=original), game.dice)
    copy.answer("stand")
    assert copy.said.startswith("Heavy droid")
    assert copy["Dex Marrow"].condition != game["Dex Marrow"].condition
    for _ in range(3):
        copy.do("undo", entry=copy.last.pk)
    assert copy["Dex Marrow"].condition == game["Dex Marrow"].condition
    assert not copy.table.fight.running
    assert export_campaign(game.campaign.pk) == original


@pytest.mark.parametrize("out_at", range(6))
def test_play_saves_no_value_that_a_file_could_not_bring_back(game, gm, out_at):
    for kind, who, fields in ("override", "Heavy droid", {}), ("improvise", None, {"name": "Thug", "side": "Republic"}):
        with nullcontext() if out_at in (0, 1, 3) else pytest.raises(Refusal, match="out of the fight when"):
            game.do(kind, who, out_at=out_at, **fields)
    copy = Game(restore_campaign(gm=gm, content=export_campaign(game.campaign.pk)), game.dice)
    assert copy["Heavy droid"].out_at == game["Heavy droid"].out_at


def test_a_file_cannot_point_into_another_campaign(file, other_gm, campaign):
    outsider = str(campaign.character_set.create(name="Outsider").pk)
    file["tables"]["log"][0]["changes"] = [[outsider, outsider.upper(), None]]
    copy = restore_campaign(gm=other_gm, content=json.dumps(file).encode())
    assert outsider not in str(copy.entries.get().changes).lower()
    file["tables"]["skills"][0]["character_id"] = outsider
    with pytest.raises(UnreadableCampaign, match="not in the file"):
        restore_campaign(gm=other_gm, content=json.dumps(file).encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_restores(file, other_gm, encoding):
    content = json.dumps(file, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    assert restore_campaign(gm=other_gm, content=content).name == "Sieges “19 BBY”"


def test_a_column_that_an_older_file_lacks_takes_its_default(file, other_gm):
    for row in file["tables"]["characters"]:
        del row["medpacs"], row["notes"]
    copy = restore_campaign(gm=other_gm, content=json.dumps(file).encode())
    assert set(copy.character_set.values_list("medpacs", "notes")) == {(0, "")}


@pytest.mark.parametrize(
    ("table", "column", "value", "reason"),
    [
        ("weapons", "damage", "lots", "“weapons”, row 1, “damage”: “lots” is not a die code"),
        ("weapons", "damage", "", "cannot be read"),
        ("characters", "role", "boss", "not a valid choice"),
        ("characters", "move", -1, "move"),
        ("characters", "name", "x" * 81, "at most 80"),
        ("characters", "seat_id", None, "does not know"),
        ("campaign", "switches", {"dodge": "never"}, "switches"),
        ("campaign", "encounter_id", str(uuid.UUID(int=1)), "open encounter"),
        ("encounters", "fight", [], "fight"),
        ("characters", "condition", {"wound": "tickled"}, "condition"),
        ("log", "number", 10**30, "number"),
    ],
)
def test_a_wrong_value_is_named_and_nothing_is_restored(file, other_gm, table, column, value, reason):
    file["tables"][table][0][column] = value
    with pytest.raises(UnreadableCampaign, match=reason):
        restore_campaign(gm=other_gm, content=json.dumps(file).encode())
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not a campaign file"),
        (b"\xff\xfe\xfd", "not a campaign file"),
        (b'{"format": "wilddie campaign", "vers', "cut short"),
        (b"\x89PNG\r\n", r"^This is not a campaign file, or it is damaged or was cut short\.$"),
        (b"SQLite format 3\0\xe2", "on the Backups page"),
        (b"[]", "not a campaign file"),
        (b"[" * 5000, "too deeply"),
        (b'{"format": "wilddie campaign", "version": 99}', "newer Wild Die"),
        (b'{"format": "wilddie campaign", "version": 1, "tables": {"campaign": 1}}', "damaged"),
        (b'{"format": "wilddie campaign", "version": 1, "tables": {}}', "exactly one"),
    ],
    ids=range(10),
)
def test_what_is_not_a_campaign_is_refused(gm, content, reason):
    with pytest.raises(UnreadableCampaign, match=reason):
        restore_campaign(gm=gm, content=content)


def test_each_restored_copy_has_a_name_of_its_own(gm, campaign):
    content = export_campaign(campaign.pk)
    names = [restore_campaign(gm=gm, content=content).name for _ in range(2)]
    assert names == [f"{campaign.name} (restored)", f"{campaign.name} (restored 2)"]


def test_a_row_that_is_there_twice_is_refused(file, other_gm):
    file["tables"]["characters"] *= 2
    with pytest.raises(UnreadableCampaign, match="twice"):
        restore_campaign(gm=other_gm, content=json.dumps(file).encode())
    assert Character.objects.count() == 27


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_value_in_any_column_gives_a_campaign_or_a_refusal(gm, campaign, data):
    if not campaign.entries.exists():
        campaign.character_set.create(name="Tolo").weapons.create(name="Club", damage="4D")
        campaign.entries.create(number=1, kind="roll")
    file, before = json.loads(export_campaign(campaign.pk)), Campaign.objects.count()
    row = file["tables"][data.draw(st.sampled_from(["campaign", "characters", "weapons", "log"]))][0]
    plain = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("\0")
    row[data.draw(st.sampled_from(sorted(row)))] = data.draw(
        plain | st.lists(plain) | st.dictionaries(st.text(), plain)
    )
    try:
        restore_campaign(gm=gm, content=json.dumps(file).encode())
    except UnreadableCampaign:
        assert Campaign.objects.count() == before
    else:
        assert Campaign.objects.count() == before + 1


def test_only_its_gm_downloads_a_campaign_and_any_gm_uploads_one(client, played, gm, other_gm):
    url = f"/gm/{played.pk}/export"
    assert client.get(url).url.startswith("/login")
    assert client.post("/gm/restore").url.startswith("/login")
    client.force_login(gm)
    download = client.get(url)
    content = download.getvalue()
    assert download["Content-Disposition"].startswith('attachment; filename="sieges-19-bby-')
    client.force_login(other_gm)
    assert client.get(url).status_code == 404
    assert "Choose a campaign file" in client.post("/gm/restore").text
    assert "cut short" in client.post("/gm/restore", {"file": SimpleUploadedFile("a.json", content[:99])}).text
    assert client.post("/gm/restore", {"file": SimpleUploadedFile("a.json", content)}).status_code == 302
    assert other_gm.campaigns.get().character_set.count() == 27
