"""A campaign file goes out and comes in piece by piece, and holds nobody up. The pieces are made small here."""

import gzip
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, connections

from campaign.db.locking import editing
from campaign.models import Campaign
from campaign.server import putting_away
from combat.models import Entry
from combat.storage import campaign_restore, discarding, file_rows
from combat.storage.campaign_file import export_campaign, write_campaign
from combat.storage.campaign_restore import restore_campaign
from combat.storage.file_rows import UnreadableCampaign


@pytest.fixture
def long(campaign, monkeypatch):
    monkeypatch.setattr(file_rows, "_PIECE", 37)
    monkeypatch.setattr(file_rows, "_BATCH_ROWS", 4)
    monkeypatch.setattr(discarding, "_BATCH", 4)
    for number in range(1, 11):
        campaign.entries.create(number=number, kind="roll", inputs={"by": 'Zoë "}],\n🎲' * number})
    return campaign


def log_of(campaign):
    return list(campaign.entries.values_list("number", "inputs"))


def elsewhere(work):
    """On another connection, which would wait for any lock that this one holds."""

    def run():
        try:
            return work()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()


def play_in(campaign):
    with editing(campaign.pk):
        campaign.entries.create(number=campaign.entries.count() + 1, kind="roll")


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_restores_compressed_or_not_with_its_tables_in_any_order(long, gm, packed, encoding):
    text = json.dumps(json.loads(export_campaign(long.pk)), indent=1, sort_keys=True, ensure_ascii=False)
    shares = []
    copy = restore_campaign(gm=gm, content=packed(text.encode(encoding)), progress=shares.append)
    assert log_of(copy) == log_of(long)
    assert (shares, shares[-1]) == (sorted(shares), 1)


def test_a_file_that_is_cut_short_damaged_or_past_a_limit_is_refused(long, gm, monkeypatch):
    plain = export_campaign(long.pk)
    packed = gzip.compress(plain)
    cut = [whole[:length] for whole in (plain, packed) for length in (*range(1, len(whole), 61), -1)]
    for content in [*cut, packed[:99] + bytes(9) + packed[108:], plain + b"{}", plain.replace(b"},{", b"}{")]:
        with pytest.raises(UnreadableCampaign, match="cut short"):
            restore_campaign(gm=gm, content=content)
    for limit, reason in ("_MOST_IN_A_ROW", "a row is damaged, or is over"), ("MOST_UNPACKED", "over the limit"):
        monkeypatch.setattr(file_rows, limit, 100)
        with pytest.raises(UnreadableCampaign, match=reason):
            restore_campaign(gm=gm, content=packed)
    assert Campaign.objects.get() == long


def test_a_fault_in_the_last_row_is_named_and_leaves_no_row_behind(long, gm):
    file = json.loads(export_campaign(long.pk))
    file["tables"]["log"][-1]["status"] = "lost"
    with pytest.raises(UnreadableCampaign, match="“log”, row 10, “status”"):
        restore_campaign(gm=gm, content=json.dumps(file).encode())
    assert (Campaign.objects.count(), Entry.objects.count()) == (1, 10)


def test_play_goes_on_during_an_export_which_holds_one_moment(transactional_db, long):
    before, file = export_campaign(long.pk), io.BytesIO()
    write_campaign(long.pk, file, lambda _: elsewhere(lambda: play_in(long)))
    assert (file.getvalue(), long.entries.count()) == (before, 21)


def test_play_goes_on_during_a_restore_which_nobody_sees_until_it_is_whole(transactional_db, long, other_gm):
    seen = set()

    def look(_):
        assert not connection.in_atomic_block
        seen.add((other_gm.campaigns.count(), Entry.objects.count()))

    restore_campaign(gm=other_gm, content=export_campaign(long.pk), progress=look)
    assert seen == {(0, 10), (0, 14), (0, 18)}
    assert log_of(other_gm.campaigns.get()) == log_of(long)


def test_what_a_killed_restore_left_is_cleared_and_never_becomes_half_a_campaign(long, gm, monkeypatch):
    def kill(share):
        if share == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(campaign_restore, "discard", lambda _: None)
    with pytest.raises(KeyboardInterrupt):
        restore_campaign(gm=gm, content=export_campaign(long.pk), progress=kill)
    assert (gm.campaigns.count(), Entry.objects.count()) == (1, 18)

    def start_clearing(share):
        for campaign in Campaign.objects.filter(gm=None) if share == 1 else ():
            discarding.disown(campaign.pk)

    with pytest.raises(UnreadableCampaign, match="started again"):
        restore_campaign(gm=gm, content=export_campaign(long.pk), progress=start_clearing)
    discarding.discard_unfinished()
    assert (Campaign.objects.get(), Entry.objects.count()) == (long, 10)


def test_a_campaign_that_is_played_while_its_copy_is_made_is_not_deleted(transactional_db, long, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    assert putting_away.delete_campaign(long, lambda _: elsewhere(lambda: play_in(long))) is None
    assert (long.gm.campaigns.count(), putting_away.deleted_files(long.gm)) == (1, {})


def test_the_export_is_json_for_a_program_and_a_compressed_file_for_the_button(long, gm_client):
    url, plain = f"/gm/{long.pk}/export", export_campaign(long.pk)
    assert gm_client.get(url).getvalue() == plain
    for query, kind, encoding in ("", "application/json", "gzip"), ("?compressed", "application/gzip", None):
        answer = gm_client.get(url + query, headers={"Accept-Encoding": "gzip, br"})
        content = answer.getvalue()
        assert (answer["Content-Type"], answer.get("Content-Encoding")) == (kind, encoding)
        assert (int(answer["Content-Length"]), gzip.decompress(content)) == (len(content), plain)
    assert gm_client.post("/gm/restore", {"file": SimpleUploadedFile("a.json.gz", content)}).status_code == 302


def test_a_plain_file_of_an_earlier_deletion_is_still_offered(long, gm, gm_client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    path = putting_away.deleted_folder(gm) / "2026-01-02_030405-the-old-rim-abcdef.json"
    path.parent.mkdir(parents=True)
    path.write_bytes(export_campaign(long.pk))
    assert "<b>The old rim</b>" in gm_client.get("/gm/restore").text
    assert gm_client.post("/gm/restore", {"deleted": path.name}).status_code == 302
