"""The addresses at which phones may find this machine."""

import os
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings

# How `play` tells its workers that they listen on one address alone.
ONLY_HOST = "_WILDDIE_ONLY_HOST"
# Adapters of containers, virtual machines and VPNs, which a phone in the room seldom reaches.
_VIRTUAL = ("br-", "bridge", "docker", "hyper-v", "tailscale", "tap", "tun", "vbox", "veth", "vir", "vm", "wg", "zt")


def lan_addresses() -> list[tuple[str, str]]:
    """Each IPv4 address with its adapter's name, the likeliest first."""
    found = [
        (IPv4Address(ip.ip), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda pair: _doubt(*pair))
    return [(str(address), name) for address, name in found if not address.is_loopback]


def base_urls(port: int | str) -> list[tuple[str, str]]:
    """What to put before /join, each with a word on where it leads. Empty when the machine is on no network."""
    if settings.PUBLIC_URLS:
        return [(url, "this server") for url in settings.PUBLIC_URLS]
    if host := os.environ.get(ONLY_HOST):
        return [(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}", "the address given to --host")]
    return [(f"http://{address}:{port}", name) for address, name in lan_addresses()]


def _doubt(address: IPv4Address, adapter: str) -> tuple[bool, ...]:
    virtual = adapter.lower().removeprefix("u").startswith(_VIRTUAL)
    return address.is_link_local, virtual, not address.is_private, not str(address).startswith("192.168.")
