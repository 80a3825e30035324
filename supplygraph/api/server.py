"""Methods about the server."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File
from supplygraph.domain.results import Record, Rows
from supplygraph.operations.requests.server import (
    BackupRequest,
    DemoRequest,
    DoctorRequest,
    DownRequest,
    EnvRequest,
    RestoreRequest,
    StatusRequest,
    UpRequest,
)

if TYPE_CHECKING:
    from supplygraph.operations.demo import DemoResult
    from supplygraph.operations.health import Check, Status


class ServerMethods(Connection):
    """The server"""

    def up(self) -> Status:
        """Start the local server, making it first if need be."""
        return self._run(UpRequest, locals())

    def down(self) -> bool:
        """Stop the local server. Returns whether it was running."""
        return self._run(DownRequest, locals())

    def status(self) -> Status:
        """Whether the server runs, and what is in the graph. It starts nothing."""
        return self._run(StatusRequest, locals())

    def doctor(self) -> Rows[Check]:
        """Find what is wrong, and say how to mend it. It changes nothing."""
        return self._run(DoctorRequest, locals())

    def env(self) -> Record[str]:
        """Connection settings for other clients, as environment variables."""
        return self._run(EnvRequest, locals())

    def demo(self, iwsc: File | None = None, *, sample: bool = False) -> DemoResult:
        """Load and expand IWSC, from the file `iwsc` or a download, or with `sample` the bundled fictional one."""
        return self._run(DemoRequest, locals())

    def backup(self, path: File, *, yes: Consent = False) -> None:
        """Save the whole local database. Replacing anything but an earlier backup needs `yes`."""
        self._run(BackupRequest, locals())

    def restore(self, path: File, *, yes: Consent = False) -> None:
        """Replace the local database with a backup, which needs `yes` if there is one."""
        self._run(RestoreRequest, locals())
