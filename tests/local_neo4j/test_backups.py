import shutil
from pathlib import Path

import pytest

from supplygraph import InputError
from supplygraph.local_neo4j.store import Store
from tests.support import Neo4j, cli


class Killed(BaseException):
    pass


@pytest.mark.slow
def test_backup_a_killed_restore_and_an_open_connection(local_sample, local_server, write, monkeypatch, caplog):
    """One story, as every step stops and starts the server."""
    monkeypatch.setattr("supplygraph.local_neo4j.local._SLOW_START", 0)
    mine, dump = write("mine.csv", "name\nAcme\n"), write("all.dump", b"DZV1 an earlier backup")
    with pytest.raises(InputError, match="yes=True"):
        local_sample.backup(mine)
    assert mine.read_text() == "name\nAcme\n"
    local_sample.backup(dump)
    assert "crash" not in caplog.text
    with pytest.raises(InputError, match="yes=True"):
        local_sample.restore(dump)
    with pytest.raises(InputError, match="not a whole backup"):
        local_sample.restore(write("cut.dump", dump.read_bytes()[:5000]), yes=True)

    with Neo4j(local_server.address) as db, db.connect() as other:
        before = db.dump()
        first, second = (i.id for i in other.recommend("hotel-5", "suppliers", top=2))
        other.reject("hotel-5", first, "suppliers")
        assert other.recommend("hotel-5", "suppliers")[0].id != first

        def die_with_the_old_store_gone(self, target):
            raise Killed

        with monkeypatch.context() as patch:
            patch.setattr(Path, "rename", die_with_the_old_store_gone)
            patch.setattr(type(local_server), "start", lambda _: None)  # a killed process starts nothing
            with pytest.raises(Killed):
                local_sample.restore(dump, yes=True)
        assert "restore was cut short" in cli("doctor", "--home", local_server.home, status=1).stdout
        local_sample.up()
        assert db.dump() == before

        other.reject("hotel-5", second, "suppliers")  # with the same transaction number as the first verdict
        offered = [i.id for i in other.recommend("hotel-5", "suppliers")]
        assert (first in offered, second in offered) == (True, False)


@pytest.mark.parametrize("steps", range(7))
def test_a_swap_killed_at_any_step_leaves_one_whole_store(tmp_path, monkeypatch, steps):
    def make(name):
        store = Store(tmp_path / name)
        for folder in store.folders:
            folder.mkdir(parents=True)
            (folder / "neostore").write_text(name)
        return store

    (tmp_path / "old" / "conf").mkdir(parents=True)
    (tmp_path / "old" / "conf" / "custom.conf").write_text(f"server.directories.data={tmp_path / 'elsewhere'}\n")
    live, left = make("old"), iter(range(steps))

    def mortal(function):
        def step(*arguments):
            if next(left, None) is None:
                raise Killed
            return function(*arguments)

        return step

    with monkeypatch.context() as patch:
        for owner, name in ((shutil, "move"), (shutil, "rmtree"), (Path, "rename"), (Path, "touch")):
            patch.setattr(owner, name, mortal(getattr(owner, name)))
        with pytest.raises(Killed):
            live.replace_with(make("new"))
    live.finish_swap()
    assert live.folders[0].is_relative_to(tmp_path / "elsewhere")
    assert {(folder / "neostore").read_text() for folder in live.folders} == {"old" if steps < 3 else "new"}
    live.replace_with(make("again"))
    assert {(folder / "neostore").read_text() for folder in live.folders} == {"again"}


def test_a_missing_store_is_noticed(tmp_path):
    store = Store(tmp_path)
    assert not store.damaged
    store.folders[0].with_name("system").mkdir(parents=True)
    assert store.damaged
