from django.db import connection

from campaign.admin import portraits
from campaign.models import Portrait
from campaign.web.pictures import make_portrait
from tests.pictures import upload


def test_a_picture_is_uploaded_kept_replaced_and_removed(edit, flint):
    assert edit(flint).save(picture=upload())
    first = Portrait.objects.get(character=flint)
    assert edit(flint).save(kind="Sergeant")
    assert Portrait.objects.get(character=flint) == first
    assert edit(flint).save(picture=upload())
    assert Portrait.objects.get().pk != first.pk
    assert edit(flint).save(remove_picture="on")
    assert not Portrait.objects.exists()


def test_a_picture_is_decoded_before_the_campaign_is_locked(edit, flint, monkeypatch):
    depths = []

    def watched(picture):
        depths.append(len(connection.atomic_blocks))
        return make_portrait(picture)

    monkeypatch.setattr(portraits, "make_portrait", watched)
    assert edit(flint).save(picture=upload())
    assert depths == [len(connection.atomic_blocks)]


def test_a_new_craft_takes_a_picture(new, demo):
    assert new("craft", demo).save(name="Skiff", picture=upload())
    assert demo.craft_set.get(name="Skiff").portrait.campaign == demo


def test_a_refused_picture_loses_nothing_typed(edit, flint):
    page = edit(flint).add("skills", name="swimming", code="4D")
    assert not page.save(notes="Owes Dex", picture=upload(b"no picture"))
    assert "That is not a picture" in page.text
    assert page.save()
    flint.refresh_from_db()
    assert (flint.notes, flint.skills.get(name="swimming").code, flint.portrait) == ("Owes Dex", "4D", None)


def test_a_refused_figure_does_not_lose_the_picture(edit, flint):
    page = edit(flint)
    assert not page.save(dexterity="lots", picture=upload())
    assert not Portrait.objects.exists()
    assert page.save(dexterity="3D")
    assert Portrait.objects.filter(character=flint).exists()
