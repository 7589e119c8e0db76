import errno
import io
import ipaddress
import os
import signal
import socket
import sys
import threading
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.management.color import supports_color
from django.db import connection

from campaign.server import backups, environment, invitations, upgrade
from campaign.server.scratch import clear_data_folder
from campaign.server.serving import Serving
from campaign.web.addresses import ONLY_HOST, base_urls
from combat.storage.discarding import discard_unfinished

EVERYWHERE = "0.0.0.0"
# From the 256 colours, which a theme leaves alone.
_WHITE_ON_BLACK, _PLAIN = "\x1b[38;5;231;48;5;16m", "\x1b[0m"


class Command(BaseCommand):
    help = "Serve the game, and show the GM's link and the players' QR code."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: all, or 127.0.0.1 with WILDDIE_URL)")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: 8000)")
        parser.add_argument("--workers", type=int, default=1, help="more than one needs REDIS_URL")
        parser.add_argument("--no-browser", action="store_true", help="do not open the GM's link")

    def handle(self, *args: Any, **options: Any) -> None:
        host = options["host"] or ("127.0.0.1" if settings.PUBLIC_URLS else EVERYWHERE)
        port, workers = options["port"], options["workers"]
        _check_workers(workers)
        _check_proxies()
        _check_port(host, port)
        clear_data_folder(settings.DATA_DIR)
        environment.secret_key(settings.DATA_DIR)
        upgrade.upgrade()
        discard_unfinished()
        path = invitations.first_start_path() or "/"
        upgrade.release_database()

        os.environ[ONLY_HOST] = "" if host in (EVERYWHERE, "::") else host
        browse = not (options["no_browser"] or settings.PUBLIC_URLS) and _has_screen()
        serving = _serving(host, port, workers, path, browse)
        if connection.vendor == "sqlite":
            threading.Thread(target=backups.keep_rolling_copies, args=[threading.Event()], daemon=True).start()
        elif workers > 1 and os.name == "posix":
            serving.run_afresh()
        # uvicorn hands the signal on once it has stopped, and the default would skip the tidying below.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        try:
            serving.run()
        finally:
            if connection.vendor == "sqlite":
                # Leave the database whole in its one file, for anyone who copies it.
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _serving(host: str, port: int, workers: int, path: str, browse: bool) -> Serving:
    local = {EVERYWHERE: "127.0.0.1", "::": "::1"}.get(host, host)
    own = f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"
    link = (settings.PUBLIC_URLS[0] if settings.PUBLIC_URLS else own) + path
    lines = ["", "Wild Die is running. Ctrl+C stops it.", f"Its data is in {settings.DATA_DIR}", ""]
    lines += _for_players(host, port, own)
    lines += ["", f"GM: {link}" if path == "/" else f"GM, make your account at this one-time link: {link}"]
    return Serving(host, port, workers, bool(settings.PUBLIC_URLS), local, "\n".join(lines), link if browse else "")


def _for_players(host: str, port: int, own: str) -> list[str]:
    if settings.PUBLIC_URLS or host == EVERYWHERE:
        urls = [f"{url}/join" for url, _ in base_urls(port)]
    elif host.startswith("127.") or host in ("localhost", "::1"):
        return [f"Players: {own}/join (this machine only; leave out --host to let phones in)"]
    else:
        urls = [f"{own}/join"]
    if not urls:
        return ["This machine is on no network. Join the players' Wi-Fi or a hotspot, then use Invite at the table."]
    return [_qr_code(urls[0]), f"Players: scan this, or open {urls[0]}", *(f"  or {url}" for url in urls[1:])]


def _qr_code(url: str) -> str:
    code = io.StringIO()
    segno.make(url, micro=False).terminal(code, compact=True, border=2)
    if not supports_color():
        return code.getvalue()
    # Its light squares are drawn as letters, which on a light background are dark.
    return "".join(f"{_WHITE_ON_BLACK}{line}{_PLAIN}\n" for line in code.getvalue().splitlines())


def _check_workers(workers: int) -> None:
    if not 1 <= workers <= 64:
        raise CommandError("--workers takes a number from 1 to 64.")
    if settings.REDIS_URL:
        import redis

        try:
            with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5, socket_connect_timeout=5) as client:
                client.ping()
        except (redis.RedisError, ValueError) as error:
            raise CommandError(f"Cannot use Redis. Start it, or correct REDIS_URL. ({error})") from None
    elif workers > 1:
        raise CommandError("Several workers need Redis to reach each other's phones. Set REDIS_URL, or drop --workers.")


def _check_proxies() -> None:
    """uvicorn would take a mistyped address as one that never matches, and every page would redirect to itself."""
    listed = os.environ.get("FORWARDED_ALLOW_IPS", "*")
    try:
        for address in [] if listed == "*" else listed.split(","):
            ipaddress.ip_network(address.strip())
    except ValueError:
        raise CommandError("FORWARDED_ALLOW_IPS takes the proxy's addresses, such as 10.0.0.2,10.1.0.0/16.") from None


def _check_port(host: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise CommandError("--port takes a number from 1 to 65535.")
    try:
        # macOS and Windows grant "every address" even when another program holds the GM's own.
        for address in ["127.0.0.1", host] if host == EVERYWHERE else [host]:
            socket.create_server((address, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            reason = f"Port {port} is taken; Wild Die may already be running. Stop that, or choose another with --port."
        elif number == errno.EACCES:
            reason = f"This account may not use port {port}. Choose one above 1023 with --port."
        else:
            reason = f"“{host}” is not an address of this machine. Correct --host, or leave it out."
        raise CommandError(reason) from None


def _has_screen() -> bool:
    """Without one, Linux would open a text browser over the QR code."""
    return sys.platform != "linux" or any(name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY"))
