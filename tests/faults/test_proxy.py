"""deploy/nginx.conf, run by nginx with only its addresses and files moved."""

import os
import shutil
import socket
import subprocess
from itertools import islice
from pathlib import Path

import httpx
import pytest

from tests.support.client import ORGANISER_TOKEN, Client
from tests.support.sheets import ADVANCE, DUEL, END_PHASE
from tests.support.waiting import eventually

CONFIGURATION = Path(__file__).parents[2] / "deploy/nginx.conf"
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")

pytestmark = pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="nginx is not installed")


@pytest.fixture(scope="module")
def proxy(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    buffers = (f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    text = CONFIGURATION.read_text()
    for written, wanted in {
        "127.0.0.1:8000": server.url.removeprefix("http://"),
        "listen 80;": f"listen {address};",
        "/run/nginx.pid": f"{folder}/pid",
        # With the server's own hint ignored, it is the configuration that has to let streams through.
        "http {": f"http {{ {''.join(buffers)} proxy_ignore_headers X-Accel-Buffering;",
    }.items():
        assert written in text
        text = text.replace(written, wanted)
    (folder / "nginx.conf").write_text(text)
    command = [NGINX, "-c", folder / "nginx.conf", "-g", "daemon off;"]
    with subprocess.Popen(command) as nginx, Client(f"http://{address}") as client:
        try:
            eventually(lambda: client.http.get("/health").status_code == 200, despite=httpx.TransportError)
            yield client
        finally:
            nginx.terminate()


def test_each_commit_comes_through_before_the_next_is_made(proxy):
    match = proxy.create(DUEL)
    with match.stream(after=match.state()["seq"]) as events:
        for declaration in (ADVANCE, END_PHASE):
            committed = match.declare(declaration)["events"]
            assert list(islice(events, len(committed))) == committed


def test_the_limit_on_a_body_is_the_servers_own_and_not_the_proxys(proxy):
    upload = proxy.request("POST", "/imports", ORGANISER_TOKEN, content=b"no record\n" * 200_000)
    assert (upload.status_code, upload.headers["content-type"]) == (422, "application/problem+json")


@pytest.mark.parametrize("path", ["/", "/static/lib/dom.js"])
def test_what_has_not_changed_is_not_sent_again_though_the_proxy_weakens_its_tag(proxy, path):
    tag = proxy.http.get(path).headers["etag"]
    assert tag.startswith("W/") or path != "/"
    assert proxy.http.get(path, headers={"If-None-Match": tag}).status_code == 304
