import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from campaign.models import Character

ROOT = Path(__file__).parents[3]
SAMPLE = ROOT / "tests/samples/all-stats-except-paragraph.txt"


def wilddie(folder, *words):
    command = [sys.executable, ROOT / "manage.py", "import", *words]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"WILDDIE_DATA": str(folder)})


def test_a_dry_run_needs_no_database(tmp_path):
    (entry,) = json.loads(wilddie(tmp_path / "data", SAMPLE, "--dry-run", "--json").stdout)
    (expected,) = json.loads(SAMPLE.with_suffix(".json").read_text())
    assert ({key: entry[key] for key in expected}, entry["warnings"]) == (expected, [])
    assert not (tmp_path / "data").exists()


def test_a_refusal_is_one_line(tmp_path):
    result = wilddie(tmp_path, tmp_path / "missing.txt", "--dry-run", "--json")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)


def test_it_saves_into_the_named_campaign_and_asks_before_replacing(campaign, gm):
    gm.campaigns.create(name="Core")
    with pytest.raises(CommandError, match="Say which campaign"):
        call_command("import", SAMPLE)
    call_command("import", SAMPLE, campaign="outer rim", dry_run=True, stdout=io.StringIO())
    assert not Character.objects.exists()
    call_command("import", SAMPLE, campaign="outer rim", role="npc", stdout=io.StringIO())
    with pytest.raises(CommandError, match="--existing"):
        call_command("import", SAMPLE, campaign="outer rim")
    assert list(Character.objects.values_list("campaign", "name", "role")) == [(campaign.pk, "Wharf Toughs", "npc")]


def test_a_repeated_name_is_warned_of(tmp_path):
    (tmp_path / "guards.txt").write_text("Guard\nDEX 2D\n\nGUARD\nDEX 4D")
    call_command("import", tmp_path / "guards.txt", dry_run=True, stdout=(out := io.StringIO()))
    assert out.getvalue().count("“Guard” is in this import more than once, first at line 1.") == 1
