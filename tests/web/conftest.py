"""A real workbench in a process of its own, on the test's database."""

import pytest

from tests.web.serving import serving


@pytest.fixture(scope="module")
def workbench(address, tmp_path_factory):
    with serving(address, tmp_path_factory.mktemp("workbench")) as server:
        yield server


@pytest.fixture
def client(workbench):
    with workbench.client("Ann") as opened:
        yield opened
