"""Postgres as a provider runs it, on loopback: with TLS and SCRAM, with a standby, and behind PgBouncer."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import asyncpg
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from server.postgres.binaries import system_folders
from tests.support.postgres import query
from tests.support.waiting import eventually

PASSWORD = "hunter2"
NOBODY = 65534
# The Postgres that comes with Flattop is built without TLS.
PROGRAMS = next((folder for folder in system_folders() if (folder / "postgres").exists()), None)
PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
ACCOUNT = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}

needs_hosting = pytest.mark.skipif(
    not (PROGRAMS and PGBOUNCER) and not os.environ.get("CI"), reason="needs Postgres and PgBouncer installed"
)


class Host:
    """Its certificate is for `localhost`, and is signed by the authority in the file `ca`."""

    def __init__(self, folder, port):
        self.folder, self.port = folder, port
        self.ca = folder / "ca.crt"
        self.url = self.url_of("postgres")

    def url_of(self, database, parameters="", *, user="owner", password=PASSWORD, host="localhost"):
        return f"postgresql://{user}:{password}@{host}:{self.port}/{database}?{parameters}".rstrip("?")

    def new_database(self, encoding="UTF8"):
        name = f"db_{uuid.uuid4().hex}"
        query(self.url, f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return name


@contextmanager
def hosted_postgres():
    """The user `certified` must show the certificate `certified.crt`, and the others a password."""
    with tempfile.TemporaryDirectory(prefix="flattop-hosted-", dir="/tmp") as name:
        folder = Path(name)
        authority = certify(folder, "ca")
        for subject in ("localhost", "certified"):
            certify(folder, subject, authority)
        (folder / "password").write_text(PASSWORD)
        (folder / "users").write_text(f'"owner" "{PASSWORD}"\n')
        (folder / "hba").write_text(
            "hostssl all certified 127.0.0.1/32 cert\n"
            "hostssl all,replication all 127.0.0.1/32 scram-sha-256\n"
        )
        if ACCOUNT:
            for path in (folder, *folder.iterdir()):
                os.chown(path, NOBODY, NOBODY)
        options = "-U owner --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --locale=C --no-sync"
        _run(folder, "initdb", *options.split(), "primary")
        with _postgres(folder, "primary") as host:
            yield host


@contextmanager
def standby_of(primary):
    _run(primary.folder, "pg_basebackup", "-d", primary.url, "-D", "standby", "-R", "-c", "fast", "--no-sync")
    with _postgres(primary.folder, "standby") as host:
        yield host


@contextmanager
def pgbouncer_before(host, mode):
    """It takes its sessions in turn, so that a client seldom has the same one twice."""
    pooler = Host(host.folder, _free_port())
    settings = host.folder / f"{pooler.port}.ini"
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={host.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {pooler.port}\nunix_socket_dir =\n"
        f"pool_mode = {mode}\nserver_round_robin = 1\nauth_type = scram-sha-256\nauth_file = users\n"
        "server_tls_sslmode = require\nclient_tls_sslmode = require\n"
        "client_tls_cert_file = localhost.crt\nclient_tls_key_file = localhost.key\n"
    )
    settings.chmod(0o644)
    with _serving(pooler, [PGBOUNCER, settings], signal.SIGKILL):
        yield pooler


def certify(folder, name, authority=None):
    """Writes NAME.crt and NAME.key. With no `authority`, it is one."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    issuer, signer = authority or (subject, key)
    now, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(issuer, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - day)
        .not_valid_after(now + day)
        .add_extension(x509.BasicConstraints(ca=not authority, path_length=None), critical=True)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
        .sign(signer, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    (folder / f"{name}.crt").write_bytes(certificate.public_bytes(pem))
    private = folder / f"{name}.key"
    private.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    private.chmod(0o600)
    return subject, key


@contextmanager
def _postgres(folder, data):
    host = Host(folder, _free_port())
    settings = {
        "port": host.port,
        "listen_addresses": "127.0.0.1",
        "unix_socket_directories": folder,
        "hba_file": folder / "hba",
        "ssl": "on",
        "ssl_ca_file": host.ca,
        "ssl_cert_file": folder / "localhost.crt",
        "ssl_key_file": folder / "localhost.key",
        "fsync": "off",
    }
    command = [PROGRAMS / "postgres", "-D", data, *(f"--{name}={value}" for name, value in settings.items())]
    with _serving(host, command, signal.SIGQUIT):
        yield host


@contextmanager
def _serving(host, command, stop):
    with subprocess.Popen(command, cwd=host.folder, env={"LC_ALL": "C"}, **ACCOUNT) as process:
        try:
            eventually(lambda: query(host.url, "SELECT 1"), despite=(OSError, asyncpg.PostgresError))
            yield
        finally:
            process.send_signal(stop)


def _run(folder, program, *words):
    subprocess.run([PROGRAMS / program, *words], cwd=folder, env={"LC_ALL": "C"}, check=True, **ACCOUNT)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]
