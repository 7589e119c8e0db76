import uuid

from campaign.db.locking import campaign_edited
from campaign.models import Campaign, Character


def change(row, **columns):
    type(row).objects.filter(pk=row.pk).update(**columns)


def test_a_save_tells_the_table_once_and_leaves_play_alone(edit, flint, demo, django_capture_on_commit_callbacks):
    page = edit(flint)
    seat = demo.seats.create(token_hash="x")
    change(flint, condition={"wound": 1}, habits={"actions": 2}, seat=seat)
    before, heard = Campaign.objects.get(), []

    def listener(campaign_id, **_):
        heard.append(campaign_id)

    campaign_edited.connect(listener)
    with django_capture_on_commit_callbacks(execute=True):
        assert page.save(move=11)
    campaign_edited.disconnect(listener)
    saved, after = Character.objects.get(pk=flint.pk), Campaign.objects.get()
    assert (saved.move, saved.condition, saved.habits, saved.seat) == (11, {"wound": 1}, {"actions": 2}, seat)
    assert saved.version != flint.version
    assert (heard, after.counter) == ([demo.pk], before.counter + 1)
    assert after.sheets_stamp != before.sheets_stamp


def test_a_stale_save_is_refused_and_keeps_both_what_was_typed_and_what_changed(edit, flint):
    page = edit(flint).add("skills", name="swimming", code="4D")
    change(flint, character_points=3, own_dice=True, move=8, version=uuid.uuid4())
    assert not page.save(notes="Lost an eye", move=12)
    assert "Character Points is now 3" in page.text
    assert Character.objects.get(pk=flint.pk).notes == ""
    assert page.save()
    flint.refresh_from_db()
    assert (flint.notes, flint.move, flint.character_points, flint.own_dice) == ("Lost an eye", 12, 3, True)
    assert flint.skills.filter(name="swimming").exists()


def test_a_second_tab_is_refused_when_only_a_list_changed_and_can_then_save(edit, flint):
    first, second = edit(flint), edit(flint).add("skills", name="swimming", code="5D")
    assert first.add("skills", name="swimming", code="4D").save({"weapons-2-DELETE": "on"})
    assert not second.save({"weapons-2-name": "Lucky knife"})
    assert "changed while this page was open" in second.text
    assert second.save()
    assert flint.skills.get(name="swimming").code == "5D"
    assert [weapon.name for weapon in flint.weapons.all()] == ["Blaster rifle", "Frag grenade", "Lucky knife"]


def test_a_stale_power_is_refused_too(edit, demo):
    power = demo.power_set.get(name="Combat Sense")
    first, second = edit(power), edit(power)
    assert first.save(effect_rounds=5)
    assert not second.save(step=4)
    assert second.save()
    power.refresh_from_db()
    assert (power.effect_rounds, power.step) == (5, 4)


def test_a_form_that_does_not_say_what_it_showed_is_stale(edit, flint):
    assert not edit(flint).save(shown="[1")


def test_the_page_shows_the_medpacs_that_are_left_and_a_new_number_is_a_new_stock(edit, flint):
    change(flint, medpacs=3, condition={"medpacs_used": 1, "wound": 1})
    page = edit(flint)
    assert page.values["medpacs"] == "2"
    assert page.save(move=11)
    assert Character.objects.values_list("medpacs", "condition").get(pk=flint.pk) == (
        3,
        {"medpacs_used": 1, "wound": 1},
    )
    assert edit(flint).save(medpacs=3)
    assert Character.objects.values_list("medpacs", "condition").get(pk=flint.pk) == (3, {"wound": 1})


def test_a_new_number_of_grenades_is_a_new_stock(edit, flint):
    grenades = flint.weapons.get(name="Frag grenade")
    change(flint, condition={"spent": {str(grenades.pk): 2}})
    assert edit(flint).save({f"weapons-{grenades.position}-ammunition": 3})
    assert Character.objects.get(pk=flint.pk).condition == {"spent": {}}
