"""Too many blocks are refused before any is read, and never a paste within the limit."""

from pathlib import Path

import pytest

from campaign.exchange.model import limits
from campaign.exchange.model.limits import ImportRefused
from campaign.exchange.readers import formats, spreadsheets
from campaign.exchange.readers.blocks import counting
from campaign.exchange.readers.formats import read_text

SAMPLES = [path.read_text(encoding="utf-8") for path in sorted((Path(__file__).parents[4] / "samples").glob("*.txt"))]
ORDINARY = [
    "Tout\nType: Guide\nDEXTERITY 3D+1\nDodge 4D\nSTRENGTH 2D\nMove: 10\nCapsule: Knows the docks.\n\n",
    "Dock guard. All stats are 2D except: dodge 3D. Move: 10.\n",
    "## Tout\n**Dexterity:** 3D\n**Strength:** 2D\n",
    "Name: Tout\nDEX 3D\nSTR 2D\n",
    "Mule\nCraft: Orso hauler\nScale: Starfighter\nHull: 3D\nWeapons:\nLaser\nDamage: 4D\n\n",
    "Zip Gun\nModel: K-2\nDamage: 3D\n\n",
]
TWICE_MARKED = [
    "Ulb\nAttribute Dice: 12D\nDEXTERITY 1D+1/3D\nAverage Ulb. Dexterity 2D.\n",
    "Ulb\nAttribute Dice: 12D\nDEXTERITY 1D/3D\nSTRENGTH 1D/3D\nAverage Ulb. Dexterity 2D.\n",
    "Tout\nSTR 2D\nDEX 3D\nIn armour:\nDEX 2D\n",
    "Tout\nDEX 3D\nGM's notes:\n> Twin\n> DEX 2D\n",
    "Tout\nAll stats 2D except:\nDexterity 3D\n",
    "Mule\nHull: 3D\nHull: 4D\n",
    "Porter\nModel: P-4\nDEX 2D\nBody: 3D\n",
]


@pytest.fixture
def limit(monkeypatch):
    def lower(most):
        monkeypatch.setattr(limits, "MOST_ENTRIES", most)
        monkeypatch.setattr(counting, "MOST_ENTRIES", most)

    return lower


@pytest.mark.parametrize("block", ORDINARY)
def test_one_too_many_is_refused_unread(block, limit, monkeypatch):
    limit(20)
    assert len(read_text(block * 20)) == 20
    monkeypatch.setattr(formats, "read_blocks", lambda text: pytest.fail("A block was read."))
    with pytest.raises(ImportRefused, match="20 entries"):
        read_text(block * 21)


def test_one_row_too_many_is_refused_unread(monkeypatch):
    monkeypatch.setattr(spreadsheets, "read_cells", lambda *cells: pytest.fail("A row was read."))
    with pytest.raises(ImportRefused, match="10,000 entries"):
        read_text("Name,DEX\n" + "Tout,2D\n" * 10_001)


@pytest.mark.parametrize("block", TWICE_MARKED + SAMPLES, ids=lambda block: repr(block[:12]))
def test_a_paste_at_the_limit_is_read(block, limit):
    text = f"{block}\n" * 5
    count = len(read_text(text))
    limit(count)
    assert len(read_text(text)) == count
