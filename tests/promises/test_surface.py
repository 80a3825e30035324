"""Programs written against a release keep working: anything may be added, and nothing taken away."""

from pathlib import Path

import pytest

from tests.promises.surface import surface
from tests.support import Neo4j


@pytest.mark.slow
def test_all_that_was_released_is_still_there(local_server):
    local_server.start()
    with Neo4j(local_server.address) as db:
        db.wipe()
    released = set(Path(__file__).with_name("surface.txt").read_text().splitlines())
    assert len(released) > 1000
    assert sorted(released - surface(local_server.home)) == []
