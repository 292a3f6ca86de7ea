from ifaddr import IP, Adapter

from server.serving import venue


def test_the_rooms_network_comes_before_containers_and_self_assigned_addresses(monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.4.20"}
    listed = [
        Adapter(name, name, [IP(ip, 24, name), IP(("fe80::1", 0, 0), 64, name)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
    assert venue.local_addresses(80) == [
        "http://192.168.4.20:80",
        "http://169.254.3.4:80",
        "http://172.17.0.1:80",
    ]


def test_the_invitation_is_an_address_and_a_qr_code_or_says_why_not(capsys):
    venue.print_invitation(["http://192.168.4.20:8000"])
    first, *code = capsys.readouterr().out.splitlines()
    assert first == "On this network, open http://192.168.4.20:8000"
    assert len(code) > 12
    assert set("".join(code)) == set("█▀▄ ")

    venue.print_invitation([])
    assert "no local network" in capsys.readouterr().out
