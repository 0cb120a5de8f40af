"""A fresh database for each test that asks for one, on SQLite and on a real PostgreSQL."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import psutil
import pytest


class PostgreSQL:
    """A throwaway server on loopback, from Debian's binaries or those on PATH."""

    def __init__(self, fsync=False):
        found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")][0]
        if found is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
        self.fsync = fsync
        self.binaries = Path(found).resolve().parent
        self.folder = Path(tempfile.mkdtemp(prefix="coach-postgresql-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.getuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run("initdb", "--username=coach", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={self.fsync}"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def crash(self):
        if (self.folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--mode=immediate")

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing answers."""
        first = int((self.folder / "data/postmaster.pid").read_text().split()[0])
        os.kill(first, signal.SIGSTOP)
        processes = [first, *(child.pid for child in psutil.Process(first).children())]
        try:
            for pid in processes:
                os.kill(pid, signal.SIGSTOP)
            yield
        finally:
            for pid in processes:
                os.kill(pid, signal.SIGCONT)

    def new_database(self, like="template0"):
        name = f"coach_{uuid.uuid4().hex}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return f"postgresql://coach@127.0.0.1:{self.port}/{name}"

    def drop(self, url):
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _execute(self, statement):
        import psycopg

        with psycopg.connect(f"postgresql://coach@127.0.0.1:{self.port}/postgres", autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [self.binaries / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture
def own_postgresql():
    """A server that the test may crash."""
    with PostgreSQL() as server:
        yield server


@pytest.fixture(scope="session")
def migrated():
    """A database is migrated once, and each test gets a copy."""
    from coach.store.database import Database

    @cache
    def migrated(place):
        url = place.new_database() if isinstance(place, PostgreSQL) else f"sqlite:///{place / 'migrated.db'}"
        Database(url).close()
        return url

    return migrated


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, migrated, tmp_path, tmp_path_factory, monkeypatch):
    """A database with no rows, which COACH_DATABASE_URL names too. The mark `no_tables` leaves out its tables."""
    no_tables = request.node.get_closest_marker("no_tables")
    if request.param == "sqlite":
        url = f"sqlite:///{tmp_path / 'coach.db'}"
        if not no_tables:
            shutil.copy(migrated(tmp_path_factory.getbasetemp()).removeprefix("sqlite:///"), tmp_path / "coach.db")
    else:
        server = request.getfixturevalue("postgresql")
        url = server.new_database() if no_tables else server.new_database(like=migrated(server))
        request.addfinalizer(lambda: server.drop(url))
    monkeypatch.setenv("COACH_DATABASE_URL", url)
    return url


@pytest.fixture
def database(database_url):
    from coach.store.database import Database

    database = Database(database_url)
    yield database
    database.close()
