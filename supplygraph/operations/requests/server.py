"""Requests about the server."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from supplygraph.domain.results import Record, Rows
from supplygraph.operations.requests.base import OperationKind, Request, Texts, argument, request_for
from supplygraph.support.options import option

if TYPE_CHECKING:
    from supplygraph.operations.demo import DemoResult  # noqa: F401
    from supplygraph.operations.health import Check, Status  # noqa: F401


@request_for("demo.demo", OperationKind.LONG)
class DemoRequest(Request["DemoResult"]):
    """Start Neo4j, load example data, infer edges and show a few."""

    iwsc: Path | None = argument("The IWSC data set. By default it is downloaded.", None, path=True)
    sample: bool = option("Use the bundled fictional companies, and download no data.", False)


@request_for("server.up", OperationKind.WRITE)
class UpRequest(Request["Status"]):
    """Start the local server. `env` shows its password."""


@request_for("server.down", OperationKind.WRITE)
class DownRequest(Request[bool]):
    """Stop the local server. Its data stays."""


@request_for("health.status")
class StatusRequest(Request["Status"]):
    """Say whether the server runs, and what is in the graph."""


@request_for("health.doctor")
class DoctorRequest(Request[Rows["Check"]]):
    """Find what is wrong, and say how to mend it."""


@request_for("server.env")
class EnvRequest(Request[Record[str]]):
    """Print connection settings for other clients: eval "$(supplygraph env)"."""


@request_for("server.backup", OperationKind.LONG, asks=True)
class BackupRequest(Request[None]):
    """Save the whole local database. The server pauses meanwhile."""

    path: Path = argument("The file to write.", metavar="FILE", path=True)


@request_for("server.restore", OperationKind.LONG, asks=True)
class RestoreRequest(Request[None]):
    """Replace the local database with a backup."""

    path: Path = argument("The backup.", metavar="FILE", path=True)


@dataclass(frozen=True, kw_only=True)
class ServeOptions(Request[None]):
    """Run the workbench: the whole job in a browser, and a JSON API."""

    asks = False
    port: int = option("The port. 0 takes any that is free.", 8750, limits=(0, 65535))
    host: str = option("The address to listen on. Any but a loopback one lets other machines in.", "127.0.0.1")
    allow_host: Texts = option("A name by which colleagues, or a proxy, reach this server.", (), metavar="NAME")
    user_header: str | None = option("Take people's names from this header, which your proxy sets.", metavar="HEADER")


@dataclass(frozen=True, kw_only=True)
class McpOptions(Request[None]):
    """Offer the reading operations to an assistant, over standard input and output."""

    asks = False
