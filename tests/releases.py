"""The files that each release saved, which tests/combat/make_release.py writes."""

import gzip
import json

from tests.services import ROOT

RELEASES = ROOT / "tests/fixtures/releases"
EVERY_RELEASE = sorted(RELEASES.iterdir())


def campaign_file(release):
    return next(release.glob("campaign.json*"))


def saved_tables(release):
    return json.loads(_unpacked(campaign_file(release)))["tables"]


def copy_of_backup(release, path):
    path.write_bytes(_unpacked(next(release.glob("backup.sqlite3*"))))
    return path


def _unpacked(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
