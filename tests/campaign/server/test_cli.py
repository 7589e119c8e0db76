import socket
from types import SimpleNamespace

import pytest
import segno

from campaign.server import environment
from campaign.server.management.commands import play
from campaign.web import addresses
from tests.services import free_port, wilddie


def refusal(result):
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("words", "variables", "fix"),
    [
        (["--workers", "2"], {}, "Set REDIS_URL"),
        (["--port", "eighty"], {}, "--port"),
        ([], {"DATABASE_URL": "mysql://secret@127.0.0.1/x"}, "DATABASE_URL must look like"),
        ([], {"DATABASE_URL": "postgres://me:secret@127.0.0.1:{port}/x"}, "correct DATABASE_URL"),
        ([], {"REDIS_URL": "127.0.0.1"}, "REDIS_URL must look like"),
        ([], {"REDIS_URL": "redis://:secret@127.0.0.1:{port}"}, "correct REDIS_URL"),
        ([], {"WILDDIE_URL": "http://club.test/dice"}, "WILDDIE_URL must look like"),
        ([], {"FORWARDED_ALLOW_IPS": "the proxy"}, "FORWARDED_ALLOW_IPS takes"),
    ],
)
def test_a_bad_setting_stops_the_start_and_names_the_fix(tmp_path, words, variables, fix):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        variables = {name: value.format(port=deaf.getsockname()[1]) for name, value in variables.items()}
        line = refusal(wilddie(tmp_path, "play", "--host", "127.0.0.1", "--port", free_port(), *words, **variables))
    assert fix in line
    assert "secret" not in line


def test_a_taken_port_gets_a_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in refusal(wilddie(tmp_path, "--host", "127.0.0.1", "--port", port))


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "Set WILDDIE_DATA" in refusal(wilddie(tmp_path / "file" / "data", "invite", "ana"))


def test_help_and_mistakes_leave_nothing_on_the_disk(tmp_path):
    assert "  backup " in wilddie(tmp_path / "data", "help").stdout
    assert "no command “plya”" in refusal(wilddie(tmp_path / "data", "plya"))
    assert not (tmp_path / "data").exists()


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.secret_key(tmp_path / "a")
    assert environment.secret_key(tmp_path / "a") == key != environment.secret_key(tmp_path / "b")
    assert (tmp_path / "a" / "secret-key").stat().st_mode & 0o077 == 0


def test_players_are_shown_the_likeliest_address_as_a_qr_code(monkeypatch, capsys):
    listed = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "utun3": "10.8.0.2", "wlan0": "10.0.0.7", "v6": ("::1", 0, 0)}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in listed.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert [name for _, name in addresses.base_urls(8000)] == ["wlan0", "docker0", "utun3"]
    code, line, *_ = play._for_players(play.EVERYWHERE, 8000, "")
    segno.make_qr("http://10.0.0.7:8000/join").terminal(compact=True, border=2)
    assert (code, line) == (capsys.readouterr().out, "Players: scan this, or open http://10.0.0.7:8000/join")
    del adapters[1:]
    assert "on no network" in play._for_players(play.EVERYWHERE, 8000, "")[0]


def test_rolls_odds_and_dry_runs_need_no_data_folder(tmp_path):
    (tmp_path / "thug.txt").write_text("Thug. All stats 2D except: blaster 3D. Move: 10.")
    for words in ["roll", "4D"], ["odds", "4D", "--against", "15"], ["import", tmp_path / "thug.txt", "--dry-run"]:
        assert wilddie(tmp_path / "data", *words).returncode == 0
    assert not (tmp_path / "data").exists()
