import threading
from contextlib import closing

import pytest

from supplygraph.operations.expand.backlog import Backlog


def test_nothing_is_written_after_a_write_that_failed():
    queued, written = threading.Event(), []

    def fail():
        queued.wait()
        raise OSError("gone")

    with closing(Backlog()) as backlog:
        backlog.add(lambda: written.append("before"))
        backlog.add(fail)
        last = backlog.add(lambda: written.append("after"))
        queued.set()
        assert isinstance(last.exception(), OSError)
        with pytest.raises(OSError, match="gone"):
            backlog.add(lambda: written.append("later"))
    assert written == ["before"]
