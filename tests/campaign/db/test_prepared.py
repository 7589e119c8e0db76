import uuid

import pytest

from campaign.db.prepared import prepared
from campaign.models import Campaign


@prepared
def named(name, encounter_id, ids):
    return Campaign.objects.filter(pk__in=[uuid.UUID(int=0), *ids], encounter_id=encounter_id, name=name)


@prepared
def since(clock):
    return Campaign.objects.filter(clock__gte=clock).order_by("clock").values_list("pk", "adventures", "open_dice")


@pytest.mark.parametrize("name", ["Outer Rim", "100% 'quoted' %s"])
def test_each_value_reaches_its_own_place(gm, name):
    encounter = uuid.uuid4()
    idle, busy = gm.campaigns.create(name=name), gm.campaigns.create(name=name, encounter_id=encounter)
    assert named(name, None, [idle.pk, busy.pk]) == [idle]
    assert named(name, encounter, [idle.pk, busy.pk]) == [busy]
    assert named(name, encounter, [idle.pk]) == named(name, None, []) == named("Other", None, [idle.pk]) == []


def test_a_model_comes_back_as_django_would_read_it(campaign):
    (found,) = named(campaign.name, None, [campaign.pk])
    campaign.refresh_from_db()
    columns = [field.attname for field in Campaign._meta.concrete_fields]
    assert [getattr(found, name) for name in columns] == [getattr(campaign, name) for name in columns]


def test_rows_are_read_afresh_each_time(gm):
    assert since(5) == []
    late = gm.campaigns.create(name="Late", clock=9, adventures=[{"name": "é"}], open_dice=True)
    assert since(5) == [(late.pk, [{"name": "é"}], True)]
    assert since(10) == []
