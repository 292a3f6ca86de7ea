"""Requests that keep a server's processor busy, and the processes that work on them."""

import socket
from contextlib import suppress
from io import BytesIO

import psutil
from openpyxl import Workbook

from tests.support.client import PATIENCE_S

WEAPONS = ["pistol", "assault_rifle", "cannon", "mortar", "autocannon", "large_handgun", "rail_gun", "bomb"]

CROWD = {
    "scenario": "doll-carrier-battle",
    "dice": "table",
    "first": "red",
    "players": [{"id": f"p{number}", "side": ("red", "blue")[number // 20]} for number in range(40)],
    "units": [
        {
            "id": f"u{number}",
            "player": f"p{number // 2}",
            "at": [2000 + 80 * (number % 10), 800 + 110 * (number // 10)],
            "level": "air",
            "move": 12,
            "weapons": WEAPONS,
            "abilities": ["flight", "booster"],
        }
        for number in range(80)
    ],
}
"""Eighty units within reach of each other, whose options take many seconds to list."""


def big_workbook():
    """A roster just within the limits."""
    book, saved = Workbook(), BytesIO()
    book.active.append(["player", "name", "gear", *(f"remark {number}" for number in range(18))])
    for number in range(1999):
        book.active.append([f"Player {number}", f"Unit {number}", "pistol", *range(18)])
    book.save(saved)
    return saved.getvalue()


def asking(port, message):
    """A connection on loopback that has sent a request. Closing it hangs up."""
    connection = socket.create_connection(("127.0.0.1", port), PATIENCE_S)
    connection.sendall(message)
    return connection


def job_processes(server_process):
    found = []
    for child in server_process.children():
        with suppress(psutil.NoSuchProcess):
            if "server.jobs.child" in child.cmdline():
                found.append(child)
    return found


def processor_seconds(process):
    """With that of its children, whether they are running or have ended."""
    total = 0
    for one in (process, *job_processes(process)):
        with suppress(psutil.NoSuchProcess):
            total += sum(one.cpu_times()[:4])
    return total
