import pytest

from campaign.models import CatalogueWeapon, Character, Craft, Mount, Power
from campaign.starter import SECTIONS, create_campaign, offer, read
from combat.storage.campaign_file import export_campaign
from combat.storage.campaign_restore import restore_campaign
from tests.releases import RELEASES
from tests.services import ROOT


@pytest.fixture
def old(gm):
    """A campaign of release 0.1.0, without the markup that the fixture puts after every name."""
    campaign = restore_campaign(gm=gm, content=(RELEASES / "0.1.0/campaign.json").read_bytes())
    for row in (*Power.objects.all(), *Craft.objects.all()):
        type(row).objects.filter(pk=row.pk).update(name=row.name.partition("<")[0])
    return campaign


def news(campaign):
    campaign.refresh_from_db()
    return [each.key for each in offer.lacking(campaign) if each.new]


def test_a_new_campaign_is_offered_nothing_not_even_what_it_deletes(gm):
    campaign = create_campaign(gm=gm, name="Sieges")
    Power.objects.filter(name="Rage").delete()
    assert [(each.name, each.new) for each in offer.lacking(campaign)] == [("Rage", False)]
    assert not offer.has_news(campaign)


def test_an_old_campaign_takes_what_it_wants_and_keeps_its_own_edits(old, gm, gm_client):
    Power.objects.create(campaign=old, name="rage", control="Easy")
    Power.objects.filter(campaign=old, name="Force Push").update(step=9)
    CatalogueWeapon.objects.filter(campaign=old).delete()
    sheets = {row.pk: list(row.powers.all()) for row in Character.objects.all()}
    offered = news(old)
    assert len([key for key in offered if key.startswith("powers/")]) == 34
    assert "weapons/Blaster pistol" in {each.key for each in offer.lacking(old)} - set(offered)
    assert "New starter material" in gm_client.get("/").text
    assert "Burst of Speed" in gm_client.get(f"/gm/{old.pk}/starter").text

    for _ in range(2):
        gm_client.post(f"/gm/{old.pk}/starter", {"take": [key for key in offered if key != "powers/Farseeing"]})
    powers = {power.name: power for power in Power.objects.filter(campaign=old)}
    assert Power.objects.filter(campaign=old).count() == 49
    assert (powers["rage"].control, powers["Force Push"].step) == ("Easy", 9)
    assert powers["Danger Sense"].needs == "Life Detection"
    assert {pk: list(Character.objects.get(pk=pk).powers.all()) for pk in sheets} == sheets
    assert news(old) == news(restore_campaign(gm=gm, content=export_campaign(old.pk))) == []
    assert "New starter material" not in gm_client.get("/").text


def test_declining_adds_nothing_and_can_be_thought_better_of(old, gm_client):
    gm_client.post(f"/gm/{old.pk}/starter", {"take": news(old), "decline": "all"})
    assert (Power.objects.count(), news(old)) == (15, [])
    gm_client.post(f"/gm/{old.pk}/starter", {"take": ["powers/Rage", "powers/No such thing"]})
    assert Power.objects.count() == 16


def test_only_blanks_are_filled_and_only_in_templates(old):
    CatalogueWeapon.objects.filter(name="Knife").update(price=0)
    Craft.objects.filter(name="Frigate").update(scan="1/1D")
    offer.answer(old, ["weapon prices", "ship figures"])
    prices = dict(CatalogueWeapon.objects.values_list("name", "price"))
    assert (prices["Knife"], prices["Blaster pistol"]) == (0, read("weapons")["Blaster pistol"]["price"])
    assert Craft.objects.values_list("scan", "focus").get(name="Frigate") == ("1/1D", "4/4D")
    assert not Craft.objects.exclude(role="template").exclude(focus="").exists()
    assert Power.objects.get(name="Danger Sense").needs == ""


def test_old_craft_templates_are_offered_their_batteries_and_tractor_beam(old):
    for row in Mount.objects.all():
        Mount.objects.filter(pk=row.pk).update(name=row.name.partition("<")[0])
    Mount.objects.filter(name="Point defence").update(damage="5D")
    Mount.objects.filter(name="Torpedoes").update(ordnance=False)
    assert "ship weapons" in news(old)
    assert [offer.answer(old, ["ship weapons"]) for _ in range(2)] == [1, 0]
    frigate = Mount.objects.filter(craft__name="Frigate").values_list("name", "battery", "tractor")
    assert list(frigate)[3:] == [("Ion battery", 4, False), ("Point defence", 1, False), ("Tractor beam", 1, True)]
    assert Mount.objects.get(name="Torpedoes", craft__name="Starfighter").ordnance


@pytest.mark.parametrize("file", SECTIONS)
def test_each_kind_can_be_taken_without_the_others(campaign, file):
    keys = {each.key for each in offer.lacking(campaign) if each.key.startswith(f"{file}/")}
    assert offer.answer(campaign, keys) == len(read(file))
    assert not keys & {each.key for each in offer.lacking(campaign)}


def test_every_starter_file_is_offered():
    files = {path.stem for path in (ROOT / "campaign/starter").glob("*.toml")}
    assert files - set(SECTIONS) == {"party", "first_release"}


def test_a_hero_does_not_hide_the_template_of_the_same_name(campaign):
    name = next(iter(read("archetypes")))
    Character.objects.create(campaign=campaign, name=name, role="player")
    assert f"archetypes/{name}" in news(campaign)
