import os

from campaign.web.spooling import write_steadily


def test_a_large_file_reaches_the_disk_a_few_megabytes_at_a_time(tmp_path, monkeypatch):
    flushed, piece = [], os.urandom(2**20)
    monkeypatch.setattr(os, "fsync", lambda number: flushed.append(os.fstat(number).st_size // 2**20))
    with (tmp_path / "upload").open("wb") as file:
        for _ in range(10):
            write_steadily(file, piece)
    assert flushed == [4, 8]
    assert (tmp_path / "upload").read_bytes() == piece * 10
