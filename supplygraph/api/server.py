"""Methods about the server."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from supplygraph.api.calls import Connection, Consent, File, asker, call
from supplygraph.domain.results import Record, Rows
from supplygraph.support.errors import InputError

if TYPE_CHECKING:
    from supplygraph.operations.demo import DemoResult
    from supplygraph.operations.health import Check, Status


class ServerMethods(Connection):
    """The server"""

    @call
    def up(self) -> Status:
        """Start the local server, making it first if need be."""
        from supplygraph.operations.health import status

        self._session.connect(create=True)
        return status(self._session)

    @call
    def down(self) -> bool:
        """Stop the local server. Returns whether it was running."""
        self.close()
        return self._session.local("down").stop()

    @call
    def status(self) -> Status:
        """Whether the server runs, and what is in the graph. It starts nothing."""
        from supplygraph.operations.health import status

        return status(self._session)

    @call
    def doctor(self) -> Rows[Check]:
        """Find what is wrong, and say how to mend it. It changes nothing."""
        from supplygraph.operations.health import Check, doctor

        return Rows(doctor(self._session), Check)

    @call
    def env(self) -> Record[str]:
        """Connection settings for other clients, as environment variables."""
        if self._session.driver:
            raise InputError("This connection uses your own driver, whose login it does not know.")
        address = self._session.connect().address
        login = {"NEO4J_USERNAME": address.username, "NEO4J_PASSWORD": address.password}
        settings = Record({"NEO4J_URI": address.uri, **login})
        if address.database not in (None, "neo4j"):
            settings["NEO4J_DATABASE"] = str(address.database)
        return settings

    @call
    def demo(self, iwsc: File | None = None, *, sample: bool = False) -> DemoResult:
        """Load and expand IWSC, from the file `iwsc` or a download, or with `sample` the bundled fictional one."""
        from supplygraph.operations.demo import demo

        return demo(self._session, Path(iwsc) if iwsc else None, sample=sample)

    @call
    def backup(self, path: File, *, yes: Consent = False) -> None:
        """Save the whole local database. Replacing anything but an earlier backup needs `yes`."""
        from supplygraph.operations.backup import backup

        backup(self._session, Path(path), asker(yes))

    @call
    def restore(self, path: File, *, yes: Consent = False) -> None:
        """Replace the local database with a backup, which needs `yes` if there is one."""
        from supplygraph.operations.backup import restore

        restore(self._session, Path(path), asker(yes))
