"""The audit, on every page that is not a live screen: light on a laptop, and dark on a small phone."""

import pytest

from campaign.models import Character, Craft, Power
from tests.browser.audit import faults
from tests.browser.chromium import PHONE

SIZES = {
    "laptop": {"viewport": {"width": 1366, "height": 768}, "color_scheme": "light"},
    "phone": PHONE | {"viewport": {"width": 360, "height": 600}, "color_scheme": "dark"},
}


def addresses(game, group):
    campaign, dex = game.campaign, game.id("Dex Marrow")
    if group == "site":
        pages = "settings", "encounters", "import", f"print/{dex}", f"stat-block/{dex}"
        return ["/login", "/gm/password", "/gm/accounts", "/gm/restore", "/nowhere", "/", *_under(campaign, pages)]
    if group == "between fights":
        game.start().skip_to("Sergeant Flint")
        game.attack("Sergeant Flint", "Battle droid 1")
        game.do("override", "Dex Marrow", wound=1)
        game.do("end-fight")
        return _under(campaign, ("downtime", "award", "summary", "compare", "our-rules"))
    rows = Character.objects.get(pk=dex), Craft.objects.first(), Power.objects.first()
    return [
        f"/admin/campaign/character/?campaign={campaign.pk}",
        *(f"/admin/campaign/{row._meta.model_name}/{row.pk}/change/" for row in rows),
    ]


def _under(campaign, pages):
    return [f"/gm/{campaign.pk}/{page}" for page in pages]


@pytest.mark.parametrize("group", ["site", "between fights", "admin"])
def test_every_page_passes_the_audit(game, gm, new_page, group):
    gm.is_superuser = True
    gm.save()
    found, pages = [], addresses(game, group)
    for size, options in SIZES.items():
        inside, outside = new_page(user=gm, **options), new_page(**options)
        for address in pages:
            page = outside if address == "/login" else inside
            assert page.goto(address).status == (404 if address == "/nowhere" else 200)
            found += [f"{page.title()}, {size}: {fault}" for fault in faults(page, scrolls="html, .scroll")]
    assert not found, "\n".join(found)
