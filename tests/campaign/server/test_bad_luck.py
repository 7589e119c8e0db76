"""Full and read-only disks, starts that are cut short, and what Windows does differently."""

import errno
import html
import json
import logging
import os
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest
import uvicorn
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection, connections
from django.db.migrations.recorder import MigrationRecorder

from campaign.server import backups, disks, environment
from campaign.server.databases import copy_sqlite, read_only_uri
from campaign.server.management.commands import play
from campaign.server.postgresql.base import DatabaseWrapper
from campaign.server.scratch import clear_data_folder, scratch_folder
from campaign.server.serving import Serving
from campaign.server.upgrade import upgrade
from tests.demo import demo_for
from tests.services import ROOT, wilddie


@contextmanager
def database_that_is(trouble):
    """The real database, made to answer as it does on such a disk."""
    if connection.vendor == "postgresql":
        ail, cure = "SET default_transaction_read_only = on", "SET default_transaction_read_only = off"
    elif trouble == "full":
        connection.cursor().execute("VACUUM")
        ail, cure = "PRAGMA max_page_count = 1", "PRAGMA max_page_count = 1000000000"
    else:
        ail, cure = "PRAGMA query_only = on", "PRAGMA query_only = off"
    connection.cursor().execute(ail)
    try:
        yield "read-only" if connection.vendor == "postgresql" else trouble
    finally:
        connection.cursor().execute(cure)


@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_a_command_that_cannot_be_saved_says_why_and_works_later(transactional_db, gm, gm_client, trouble):
    campaign, gm_client.raise_request_exception = demo_for(gm=gm), False

    def add():
        # A dozen more sheets need more room than any half-empty page of the database has.
        fields = {
            "key": "a" * 8,
            "actors": campaign.character_set.filter(name="Thug").first().pk,
            "count": 12,
            "side": "Gang",
        }
        return gm_client.post(f"/gm/{campaign.pk}/do/add", fields, headers={"Accept": "application/json"})

    with database_that_is(trouble) as said:
        refused, page = add(), gm_client.post("/", {"demo": "1"})
    assert (refused.status_code, page.status_code) == (507, 507)
    assert said in refused.json()["refusal"]
    assert said in page.text
    assert "restore" not in page.text
    assert (gm.campaigns.count(), add().json()) == (1, {"done": True})


def test_health_tells_of_a_database_that_takes_no_writes(transactional_db, client, monkeypatch):
    with database_that_is("read-only"), monkeypatch.context() as patch:
        # No file's mode holds root back.
        patch.setattr(os, "access", lambda path, mode: path != connection.settings_dict["NAME"])
        answer = client.get("/health")
    assert (answer.status_code, "read-only" in answer.text) == (503, True)
    assert client.get("/health").text == "ok"


@pytest.mark.parametrize(("number", "words"), [(errno.ENOSPC, disks.FULL), (errno.EROFS, disks.READ_ONLY)])
def test_health_tries_the_folder_once_a_second_and_tells_if_it_takes_no_writes(db, client, monkeypatch, number, words):
    def fail(**_):
        raise OSError(number, "no")

    clock = iter([-1.0, -1.9, -2.0])
    monkeypatch.setattr(disks, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    assert client.get("/health").text == "ok"
    monkeypatch.setattr(tempfile, "TemporaryFile", fail)
    answers = [client.get("/health") for _ in range(2)]
    assert [(answer.status_code, answer.text) for answer in answers] == [(200, "ok"), (503, words)]


def test_health_takes_no_lock(transactional_db, client):
    """If it waited for a writer, then writers would wait for it."""
    with closing(connection.copy()) as writer:
        lock = "BEGIN IMMEDIATE" if writer.vendor == "sqlite" else "BEGIN; LOCK django_session, django_migrations"
        writer.cursor().execute(lock)
        assert client.get("/health").text == "ok"
        writer.cursor().execute("ROLLBACK")


def test_once_postgresql_is_known_to_be_away_nothing_waits_for_the_pool(db, monkeypatch):
    monkeypatch.setattr(DatabaseWrapper, "away", False)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = {"NAME": "x", "HOST": "127.0.0.1", "PORT": deaf.getsockname()[1]}
        configured = connections.configure_settings({"default": place | {"OPTIONS": {"pool": {"timeout": 0.1}}}})
        database, causes = DatabaseWrapper(configured["default"], "deaf"), []
        for _ in range(2):
            with pytest.raises(OperationalError) as caught:
                database.ensure_connection()
            assert disks.database_is_away(caught.value)
            causes.append(type(caught.value.__cause__).__name__)
        database.close_pool()
    assert causes == ["PoolTimeout", "OperationalError"]


def test_a_first_start_on_a_full_disk_says_so_and_the_next_works(tmp_path):
    def invite(limit):
        script = f'ulimit -f {limit}; exec "$0" manage.py invite ana'
        variables = {"WILDDIE_DATA": str(tmp_path)}
        return subprocess.run(["bash", "-c", script, sys.executable], cwd=ROOT, env=variables, capture_output=True)

    assert invite(100).stderr.decode() == f"wilddie: {disks.FULL}\n"
    assert invite("unlimited").returncode == 0


def test_a_restore_without_room_to_read_the_database_does_not_take_it_for_damaged(tmp_path):
    data, saved = tmp_path / "data", tmp_path / "saved.sqlite3"
    assert [wilddie(data, *words).returncode for words in (["invite", "ana"], ["backup", saved])] == [0, 0]
    before = (data / "wilddie.sqlite3").read_bytes()
    # The disk fills once the backup's copy has been made ready, and has room again once that is removed.
    script = """if True:
        import resource, shutil
        from campaign.server import cli, databases
        room = lambda size: resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
        databases.migrate = lambda _: room(8192)
        shutil.rmtree = lambda *_, **__: room(resource.RLIM_INFINITY)
        cli.main()"""
    command = [sys.executable, "-B", "-c", script, "restore", saved]
    said = subprocess.run(command, cwd=ROOT, env={"WILDDIE_DATA": str(data)}, capture_output=True, text=True).stderr
    assert said == f"wilddie: {disks.FULL} Nothing was restored.\n"
    assert ((data / "wilddie.sqlite3").read_bytes() == before, [*data.glob("damaged-*")]) == (True, [])


@pytest.fixture
def closed_folder(settings, tmp_path, monkeypatch):
    """A data folder with games in it, in which nothing may be made. No mode would hold root back."""

    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    settings.DATA_DIR = tmp_path
    environment.secret_key(tmp_path)
    for name in "TemporaryFile", "mkdtemp":
        monkeypatch.setattr(tempfile, name, refuse)
    return tmp_path


def test_a_folder_that_may_not_be_written_to_is_named_and_still_exports(gm, gm_client, campaign, closed_folder):
    """The folder is closed last, since the login may be the first to need a secret key."""
    gm.is_superuser = True
    gm.save()
    page = gm_client.post("/gm/backups", {"make": "1"})
    assert disks.READ_ONLY in html.unescape(page.text)
    assert json.loads(gm_client.get(f"/gm/{campaign.pk}/export").getvalue())["format"] == "wilddie campaign"
    with pytest.raises(ImproperlyConfigured, match="set WILDDIE_DATA to a copy of it"):
        environment.make_data_folder(closed_folder)


def test_the_log_gives_a_full_disk_one_line_and_a_fault_its_traceback():
    def logged(error):
        record = logging.makeLogRecord({"msg": "Failed: %s", "args": ("/100%",), "exc_info": (None, error, None)})
        assert disks.in_one_line(record)
        return record.getMessage(), bool(record.exc_info)

    assert logged(OSError(errno.ENOSPC, "no")) == (f"Failed: /100%: {disks.FULL}", False)
    assert logged(KeyError()) == ("Failed: /100%", True)


def test_an_upgrade_that_is_cut_short_leaves_nothing_half_done(transactional_db, settings, tmp_path, monkeypatch):
    def cut_short(*_):
        raise KeyboardInterrupt

    settings.DATA_DIR = tmp_path
    call_command("migrate", "admin", "zero", verbosity=0)
    with monkeypatch.context() as patch:
        patch.setattr(MigrationRecorder, "record_applied", cut_short)
        with pytest.raises(KeyboardInterrupt):
            upgrade()
    assert "django_admin_log" not in connection.introspection.table_names()
    upgrade()
    assert "django_admin_log" in connection.introspection.table_names()


def test_a_key_that_was_never_written_is_made_again(tmp_path):
    (tmp_path / "secret-key").touch()
    assert len(environment.secret_key(tmp_path)) >= 50


def test_what_a_killed_process_left_is_cleared_and_what_is_in_use_is_not(tmp_path):
    with scratch_folder(tmp_path) as in_use:
        for folder in (
            in_use,
            tmp_path / ".wilddie-scratch-killed",
            tmp_path / ".restore-killed",
            tmp_path / "backups",
        ):
            folder.mkdir(exist_ok=True)
            (folder / "copy").touch()
        clear_data_folder(tmp_path)
        assert {*tmp_path.iterdir()} == {in_use, tmp_path / "backups"}


def test_a_backup_clears_nothing_of_the_user_s_beside_it(transactional_db, tmp_path):
    theirs = [tmp_path / name / "copy" for name in (".wilddie-data", ".restore-photos")]
    for path in theirs:
        path.parent.mkdir()
        path.touch()
    backups.backup(tmp_path / "saved")
    assert all(path.exists() for path in theirs)


def test_an_old_copy_that_another_program_holds_stops_no_backup(transactional_db, settings, tmp_path, monkeypatch):
    unlink, settings.DATA_DIR = Path.unlink, tmp_path

    def held(path, **options):
        if path.name.startswith("rolling-"):
            raise PermissionError(errno.EACCES, "in use")
        unlink(path, **options)

    (tmp_path / "backups").mkdir()
    for second in range(10, 30):
        (tmp_path / "backups" / f"rolling-2020-01-01_0000{second}.0.sqlite3").touch()
    monkeypatch.setattr(Path, "unlink", held)
    assert backups.automatic_backup("rolling").exists()


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\our game.sqlite3"), "file:////server/share/our%20game.sqlite3?mode=ro"),
        (PureWindowsPath(r"C:\Users\Zoë\a#1"), "file:///C:/Users/Zo%C3%AB/a%231?mode=ro"),
        (PurePosixPath("/srv/what?"), "file:///srv/what%3F?mode=ro"),
    ],
)
def test_sqlite_is_given_a_path_with_no_host(path, uri):
    assert read_only_uri(path) == uri


def test_a_backup_may_have_any_name(tmp_path):
    odd = tmp_path / "50% of #1?.sqlite3"
    sqlite3.connect(odd).execute("CREATE TABLE kept (x)").connection.close()
    copy_sqlite(odd, tmp_path / "copy")
    assert b"kept" in (tmp_path / "copy").read_bytes()


def test_windows_is_served_by_the_selector_loop(monkeypatch):
    options = {}
    with monkeypatch.context() as patch:
        patch.setattr(Serving, "_greet", lambda self: None)
        patch.setattr(uvicorn, "run", lambda app, **given: options.update(given))
        patch.setattr(sys, "platform", "win32")
        patch.setenv("MALLOC_ARENA_MAX", "1")
        Serving("127.0.0.1", 1, 1, False, "127.0.0.1", "", "").run()
    factory = uvicorn.Config("unused", loop=options["loop"], log_config=None).get_loop_factory()
    assert "Selector" in factory.__name__


def test_the_qr_code_brings_its_own_colours_to_a_terminal(monkeypatch):
    plain = play._qr_code("http://10.0.0.7:8000/join").splitlines()
    monkeypatch.setattr(play, "supports_color", lambda: True)
    painted = play._qr_code("http://10.0.0.7:8000/join").splitlines()
    assert painted == [f"\x1b[38;5;231;48;5;16m{line}\x1b[0m" for line in plain]
