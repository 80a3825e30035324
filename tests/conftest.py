"""Tests use only servers that they started: a container where Docker runs, and the local server elsewhere."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

import supplygraph
from benchmarks.data import DATA
from benchmarks.report import CHROMIUM_FLAGS, chromium
from supplygraph.domain.places import Address
from supplygraph.local_neo4j.jars import NEO4J_VERSION
from supplygraph.operations.demo import sample_files
from tests.support import Neo4j, own_server

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=600)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _no_user_database(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("SUPPLYGRAPH_HOME", str(tmp_path_factory.mktemp("unused-home")))
        # These servers are too short-lived to repay Java's optimising compiler. Without it Java keeps only 48 MB
        # for compiled code, which a server that lives through the whole suite can fill, so its usual room is restored.
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m")
        yield


@pytest.fixture(scope="session")
def data() -> Path:
    if not (DATA / "iwsc").is_dir():
        (pytest.fail if os.environ.get("SUPPLYGRAPH_REQUIRE_DATA") == "1" else pytest.skip)(f"no public data in {DATA}")
    return DATA


@pytest.fixture(scope="session")
def local_server(tmp_path_factory):
    server = own_server(tmp_path_factory.mktemp("home with spaces"))
    try:
        server.start()
        yield server
    finally:
        server.stop()


def _docker_runs() -> bool:
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


@pytest.fixture(scope="session")
def address(request):
    if not _docker_runs():
        yield request.getfixturevalue("local_server").address
        return
    from testcontainers.community.neo4j import Neo4jContainer

    container = Neo4jContainer(f"neo4j:{NEO4J_VERSION}-community")
    with container.with_env("NEO4J_dbms_usage__report_enabled", "false"):
        yield Address(container.get_connection_url(), container.username, container.password)


@pytest.fixture
def db(address):
    """An empty database."""
    with Neo4j(address) as database:
        database.wipe()
        yield database


@pytest.fixture
def graph(db):
    with db.connect() as connection:
        yield connection


@pytest.fixture(scope="session")
def expanded_sample(address):
    with Neo4j(address) as database, database.connect() as connection:
        database.wipe()
        connection.load(*sample_files(), source="sample")
        connection.expand()
        return database.copy()


@pytest.fixture
def sample(expanded_sample, db, graph):
    """The bundled sample, loaded and expanded."""
    db.paste(expanded_sample)
    return graph


@pytest.fixture
def local_sample(expanded_sample, local_server):
    """The same on the local server, for what only it can do."""
    local_server.start()
    with Neo4j(local_server.address) as database:
        database.paste(expanded_sample)
    with supplygraph.connect(home=local_server.home) as connection:
        yield connection


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def page():
    """A Chromium page. `page.outside` lists the requests that it tried to send off this machine."""
    from playwright.sync_api import sync_playwright

    if not chromium():
        (pytest.fail if os.environ.get("SUPPLYGRAPH_REQUIRE_CHROMIUM") else pytest.skip)("no Chromium on PATH")
    with sync_playwright() as playwright:
        flags = [*CHROMIUM_FLAGS, "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=chromium(), args=flags)
        opened = browser.new_page(viewport={"width": 1400, "height": 900})
        opened.outside, opened.errors = [], []

        def stop(route):
            opened.outside.append(route.request.url)
            route.abort()

        opened.route(lambda url: not url.startswith(("http://localhost:", "file:", "data:", "blob:")), stop)
        opened.on("pageerror", lambda error: opened.errors.append(str(error)))
        yield opened
        browser.close()
