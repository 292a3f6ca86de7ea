"""deploy/nginx.conf, run by nginx with only its addresses and files moved."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tests.support.client import Client
from tests.support.waiting import eventually

CONFIGURATION = Path(__file__).parents[2] / "deploy/nginx.conf"
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")

needs_nginx = pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="nginx is not installed")


@contextmanager
def nginx_before(server_url):
    """Gives its own URL."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "nginx.conf")
        file.write_text(_moved(server_url.removeprefix("http://"), address, folder))
        command = [NGINX, "-c", file, "-g", "daemon off;"]
        with subprocess.Popen(command) as nginx, Client(f"http://{address}") as client:
            try:
                eventually(lambda: client.http.get("/health").is_success, despite=httpx.TransportError)
                yield client.url
            finally:
                nginx.terminate()


def _moved(upstream, address, folder):
    buffers = (f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    text = CONFIGURATION.read_text()
    for written, wanted in {
        "127.0.0.1:8000": upstream,
        "listen 80;": f"listen {address};",
        "/run/nginx.pid": f"{folder}/pid",
        # With the server's own hint ignored, it is the configuration that has to let streams through.
        "http {": f"http {{ {''.join(buffers)} proxy_ignore_headers X-Accel-Buffering;",
    }.items():
        assert written in text
        text = text.replace(written, wanted)
    return text
