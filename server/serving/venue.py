"""Telling a room where the server is on its local network."""

import re
import sys
from collections.abc import Sequence
from ipaddress import IPv4Address
from typing import Final, NamedTuple

import ifaddr
import psutil
import segno

from server.command_error import MISTYPED, CommandError
from server.terminal import printable

EVERY_INTERFACE: Final = "0.0.0.0"
# Adapters that lead to containers, virtual machines and VPNs, not to the phones in the room.
_VIRTUAL: Final = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|tun|utun|tap|wg|zt)"
    r"|hyper-v|virtualbox|vmware|vpn|wintun|wireguard|tailscale|zerotier|bluetooth",
    re.IGNORECASE,
)
_HOTSPOT: Final = re.compile(r"wi-fi direct", re.IGNORECASE)
_WIFI: Final = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE)
_FIREWALL_ADVICE: Final = {
    "win32": "If the firewall asks about Python, allow both private and public networks.",
    "darwin": "If the firewall asks about Python, allow incoming connections.",
}


class Address(NamedTuple):
    ip: str
    adapter: str

    def __str__(self) -> str:
        return f"{self.ip} ({printable(self.adapter)})"

    def url(self, port: int) -> str:
        return f"http://{self.ip}:{port}"


def local_addresses(chosen: str = "") -> list[Address]:
    """The `chosen` one first, else the likeliest. No packet is sent, so it needs no router or internet."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}

    def unlikeliness(address: Address, device: str) -> tuple[bool, ...]:
        # Windows has a name for the connection, such as "vEthernet (WSL)", and another for its device.
        def is_a(kind: re.Pattern[str]) -> bool:
            return bool(kind.search(address.adapter) or kind.search(device))

        unusable = (address.adapter in down, is_a(_VIRTUAL), IPv4Address(address.ip).is_link_local)
        return address.ip != chosen, *unusable, not is_a(_HOTSPOT), not is_a(_WIFI)

    devices = {
        Address(ip.ip, ip.nice_name): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    }
    found = sorted(devices, key=lambda address: (unlikeliness(address, devices[address]), address))
    if chosen and not any(address.ip == chosen for address in found):
        choice = f"choose from {_listed(found)}" if found else "it is on no local network"
        raise CommandError(f"--venue {printable(chosen)} is not this machine's address: {choice}", MISTYPED)
    return found


def print_invitation(addresses: Sequence[Address], port: int) -> None:
    if not addresses:
        print("This machine is on no local network. Join the venue's, or open a hotspot, and start again.")
        return
    likeliest, *others = addresses
    print(f"On this network, open {likeliest.url(port)} ({printable(likeliest.adapter)})")
    code = segno.make_qr(likeliest.url(port))
    try:
        code.terminal(compact=True)
    except UnicodeEncodeError:
        code.terminal()
    if others:
        print(f"If that is the wrong network, start again with --venue and one of: {_listed(others)}")
    if advice := _FIREWALL_ADVICE.get(sys.platform):
        print(advice)


def _listed(addresses: Sequence[Address]) -> str:
    return ", ".join(map(str, addresses))
