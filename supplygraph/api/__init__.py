"""`connect()` and the object that it returns: everything that the command line can do.

A method is only a signature: it hands its arguments to `dispatch` as a request. A test keeps the two alike.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from supplygraph.api.browsing import BrowsingMethods
from supplygraph.api.calls import File
from supplygraph.api.data import DataMethods
from supplygraph.api.groups import GroupMethods
from supplygraph.api.inference import InferenceMethods
from supplygraph.api.names import NameMethods
from supplygraph.api.results import ResultMethods
from supplygraph.api.review import ReviewMethods
from supplygraph.api.risk import RiskMethods
from supplygraph.api.server import ServerMethods
from supplygraph.api.sourcing import SourcingMethods
from supplygraph.embedding.own import OwnEncoder, TextEncoder
from supplygraph.graph.database import Driver, address_of
from supplygraph.session.session import Session, chosen_address
from supplygraph.support.errors import InputError


class SupplyGraph(
    ServerMethods,
    DataMethods,
    NameMethods,
    SourcingMethods,
    InferenceMethods,
    ReviewMethods,
    RiskMethods,
    GroupMethods,
    ResultMethods,
    BrowsingMethods,
):
    """A connection, made by `connect()`. It connects, and starts the local server, when first needed.

    Threads may share one. Calls that read run side by side and never wait for a writer, and writers take turns.
    """


def connect(
    uri: str | None = None,
    username: str | None = None,
    password: str | None = None,
    database: str | None = None,
    *,
    home: File | None = None,
    driver: Driver | None = None,
    encoder: TextEncoder | Callable[[list[str]], Any] | None = None,
) -> SupplyGraph:
    """The Neo4j at `uri`, or else the local server under `home`. With neither, the environment decides.

    `driver` is a `neo4j.Driver` of your own, in place of an address and login. It is never closed for you.

    `encoder` embeds the descriptions in place of the default model: a function from a list of texts to their
    vectors, or an object with such an `encode`. If the graph has vectors, it must make the same ones, unless you
    call `load(re_embed=True)`.
    """
    folder = Path(home) if home else None
    if driver is not None and (uri or username or password or home):
        raise InputError("A driver has its own address and login, so give no uri, username, password or home.")
    custom = None if encoder is None else OwnEncoder(encoder)
    if driver is not None:
        return SupplyGraph(Session(None, address_of(driver, database), driver, custom))
    return SupplyGraph(Session(folder, chosen_address(folder, uri, username, password, database), None, custom))
