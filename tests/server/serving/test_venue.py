from types import SimpleNamespace

import pytest
from ifaddr import IP, Adapter

from server.command_error import CommandError
from server.serving import venue
from server.serving.venue import Address

# Each is a connection's name, its device's and its address. The likeliest is last.
LINUX = [
    ("docker0", "docker0", "172.17.0.1"),
    ("eth0", "eth0", "169.254.3.4"),
    ("eth1", "eth1", "10.0.0.5"),
    ("wlan0", "wlan0", "192.168.4.20"),
]
WINDOWS = [
    ("unplugged", "Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
    ("イーサネット 2", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
    ("イーサネット", "Realtek PCIe GbE Family Controller", "10.0.0.5"),
    ("Wi-Fi", "Intel(R) AX201 160MHz", "192.168.4.20"),
]
HOTSPOT = [*WINDOWS, ("ローカル エリア接続* 2", "Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.9.1")]


def plug_in(monkeypatch, connections):
    adapters = [
        Adapter(device, device, [IP(ip, 24, name), IP(("fe80::1", 0, 0), 64, name)])
        for name, device, ip in [("lo", "lo", "127.0.0.1"), *connections]
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {"unplugged": SimpleNamespace(isup=False)})


@pytest.mark.parametrize("connections", [LINUX, WINDOWS, HOTSPOT])
def test_the_rooms_wifi_comes_before_cables_and_virtual_machines(monkeypatch, connections):
    plug_in(monkeypatch, connections)
    assert venue.local_addresses() == [(ip, name) for name, _, ip in reversed(connections)]


def test_the_organiser_may_choose_any_address_that_the_machine_has(monkeypatch):
    plug_in(monkeypatch, WINDOWS)
    assert venue.local_addresses("172.20.0.1")[0] == ("172.20.0.1", "vEthernet (WSL)")
    with pytest.raises(CommandError, match=r"192\.168\.4\.2 is not .* choose from 192\.168\.4\.20 \(Wi-Fi\)"):
        venue.local_addresses("192.168.4.2")


def test_the_invitation_is_an_address_a_qr_code_and_what_to_try_next(capsys, monkeypatch):
    monkeypatch.setattr(venue, "sys", SimpleNamespace(platform="win32"))
    venue.print_invitation([Address("192.168.4.20", "Wi-Fi"), Address("10.0.0.5", "Ethernet")], 8000)
    first, *code, others, firewall = capsys.readouterr().out.splitlines()
    assert first == "On this network, open http://192.168.4.20:8000 (Wi-Fi)"
    assert len(code) > 12
    assert set("".join(code)) == set("█▀▄ ")
    assert others.endswith("--venue and one of: 10.0.0.5 (Ethernet)")
    assert "private and public networks" in firewall

    venue.print_invitation([], 8000)
    assert "no local network" in capsys.readouterr().out
