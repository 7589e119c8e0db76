from html.parser import HTMLParser

import pytest

from campaign.starter import add_demo_party, create_campaign


class Fields(HTMLParser):
    """What a browser would send from a page's form."""

    def __init__(self, html):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(html)
        self.values = {name: value for name, value in self.values.items() if "__prefix__" not in name}

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("select", "textarea"):
            self.open = (tag, given.get("name"))
        elif tag == "option" and self.open and self.open[1]:
            if "selected" in given or self.open[1] not in self.values:
                self.values[self.open[1]] = given["value"]
        elif given.get("type") == "checkbox":
            if "checked" in given:
                self.values.setdefault(given["name"], []).append(given.get("value", "on"))
        elif tag == "input":
            self.values[given["name"]] = given.get("value", "")

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


class Page:
    """An admin form, open in a browser that stays on it until a save succeeds."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self._read(client.get(url))

    def _read(self, response):
        assert response.status_code == 200
        self.text = response.text
        self.values = Fields(response.text).values

    def add(self, prefix, **figures):
        at = int(self.values[f"{prefix}-TOTAL_FORMS"])
        usual = {} if prefix in ("skills", "armour") else {"kind": "ranged", "linked": 1, "arc": "front"}
        self.values |= {f"{prefix}-{at}-{name}": value for name, value in (usual | figures).items()}
        self.values[f"{prefix}-TOTAL_FORMS"] = at + 1
        return self

    def save(self, changes=(), **more):
        """True if it was saved."""
        self.response = self.client.post(self.url, self.values | dict(changes) | more)
        if self.response.status_code != 302:
            self._read(self.response)
        return self.response.status_code == 302


@pytest.fixture
def demo(gm):
    campaign = create_campaign(gm=gm, name="Sieges")
    add_demo_party(campaign)
    return campaign


@pytest.fixture
def flint(demo):
    return demo.character_set.get(name="Sergeant Flint")


@pytest.fixture
def edit(gm_client):
    return lambda row: Page(gm_client, f"/admin/campaign/{row._meta.model_name}/{row.pk}/change/")


@pytest.fixture
def new(gm_client):
    return lambda kind, campaign: Page(gm_client, f"/admin/campaign/{kind}/add/?campaign={campaign.pk}")
