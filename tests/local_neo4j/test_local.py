import json
import os
import socket
import stat

import psutil
import pytest

import supplygraph
from supplygraph.local_neo4j import jars
from supplygraph.support.errors import InputError, SetupError
from tests.support import Neo4j, cli, own_server, spawn


def test_it_is_private(local_server):
    local_server.start()
    listening = [c.laddr for c in local_server.process().net_connections() if c.status == psutil.CONN_LISTEN]
    assert {(a.ip.removeprefix("::ffff:"), a.port) for a in listening} == {("127.0.0.1", p) for p in local_server.ports}
    assert stat.S_IMODE(local_server.password_file.stat().st_mode) == 0o600
    with Neo4j(local_server.address) as db:
        assert db(
            "SHOW SETTINGS YIELD name, value WHERE name =~ '.*(usage_report|telemetry).*' RETURN DISTINCT value"
        ) == [("false",)]


@pytest.mark.slow
def test_a_second_home_racing_starts_a_stale_pid_and_a_kill(local_server, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("supplygraph.local_neo4j.local._SLOW_START", 0)
    local_server.start()
    second = own_server(tmp_path / "second")
    (second.root / "ports.json").write_text(json.dumps(local_server.ports._asdict()))
    second.pid_file.write_text(str(os.getpid()))
    assert not second.stop()
    try:
        racers = [spawn("up", "--home", second.home, "--format", "json") for _ in range(2)]
        first, other = (json.loads(racer.communicate()[0]) for racer in racers)
        assert (first["running"], first) == (True, other)
        assert not set(second.ports) & set(local_server.ports)
        assert second.address.password != local_server.address.password
        with supplygraph.connect(home=second.home) as graph:
            graph.add("Acme", "Anvils")
            killed = second.process()
            killed.kill()
            killed.wait(30)
            assert not graph.status().running
            assert "ended without `down`" in cli("doctor", "--home", second.home, status=1).stdout
            assert graph.query(cypher="MATCH (c:Company) RETURN c.name AS name") == [{"name": "Acme"}]
            assert "after a crash" in caplog.text
            assert all(check.ok for check in graph.doctor())
            with pytest.raises(InputError, match="home="):
                graph.demo(sample=True)
    finally:
        second.stop()
    assert (second.process(), local_server.process() is not None) == (None, True)


def test_a_damaged_jar_is_fetched_again_and_a_wrong_one_refused(tmp_path, monkeypatch, local_server):
    jar = min(jars.locked(), key=lambda jar: jar.path.stat().st_size)
    monkeypatch.setenv("SUPPLYGRAPH_CACHE", str(tmp_path))
    monkeypatch.setattr(jars, "locked", lambda: [jar])
    jar.path.parent.mkdir(parents=True)
    jar.path.write_bytes(b"PK")
    jars.fetch()
    assert jars.missing() == []
    monkeypatch.setattr(jars, "locked", lambda: [jar._replace(sha256="0" * 64)])
    with pytest.raises(SetupError, match="checksum"):
        jars.fetch()


def test_a_wrong_address_or_password_is_one_line(address):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        nobody = cli("status", "--uri", f"bolt://127.0.0.1:{reserved.getsockname()[1]}", status=1).stderr
    refused = cli("status", "--uri", address.uri, env={"NEO4J_PASSWORD": "not the one"}, status=1).stderr
    assert ("No answer" in nobody, "NEO4J_PASSWORD" in refused) == (True, True)
    assert nobody.count("\n") == refused.count("\n") == 1


def test_only_some_commands_create_a_database(tmp_path):
    assert "no graph" in cli("expand", "--home", tmp_path, status=1).stderr
    assert json.loads(cli("--home", tmp_path, "status", "--format", "json").stdout)["running"] is False
    assert list(tmp_path.iterdir()) == []
