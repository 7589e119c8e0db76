import uuid

import hypothesis
import pytest

import tests.settings

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
hypothesis.settings.load_profile("seeded")

PASSWORD = "a long way off"


def pytest_addoption(parser):
    parser.addoption("--database-tests-only", action="store_true", help="for the second run, on PostgreSQL")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--database-tests-only"):
        items[:] = [
            item
            for item in items
            if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}
        ]


@pytest.fixture(autouse=True)
def _fresh_throttles():
    # New keys, since clearing Redis would also clear the counts of the other test processes.
    tests.settings.cache_namespace = uuid.uuid4().hex


@pytest.fixture
def gm(db, django_user_model):
    return django_user_model.objects.create_user("gm", password=PASSWORD)


@pytest.fixture
def other_gm(db, django_user_model):
    return django_user_model.objects.create_user("other", password=PASSWORD)


@pytest.fixture
def campaign(gm):
    """An empty campaign under the house rules. `create_campaign` makes one with the starter catalogue."""
    return gm.campaigns.create(name="Outer Rim")


@pytest.fixture
def gm_client(client, gm):
    client.force_login(gm)
    return client
