"""Telling a room where the server is on its local network."""

from ipaddress import IPv4Address
from typing import Final

import ifaddr
import segno

EVERY_INTERFACE: Final = "0.0.0.0"
# Adapters that lead to containers, virtual machines and VPNs, not to the phones in the room.
_VIRTUAL: Final = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "tailscale",
    "wg",
    "vethernet",
)


def local_addresses(port: int) -> list[str]:
    """This machine's URLs, the likeliest first. No packet is sent, so it needs no router or internet."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), address.is_link_local, f"http://{address}:{port}")
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (address := IPv4Address(ip.ip)).is_loopback
    ]
    return [url for *_, url in sorted(found)]


def print_invitation(addresses: list[str]) -> None:
    if not addresses:
        print("This machine is on no local network. Join the venue's, or open a hotspot, and start again.")
        return
    likeliest, *others = addresses
    print(f"On this network, open {likeliest}" + (f" (or else {', '.join(others)})" if others else ""))
    code = segno.make_qr(likeliest)
    try:
        code.terminal(compact=True)
    except UnicodeEncodeError:
        code.terminal()
