"""One local server, kept under a home folder."""

import json
import logging
import secrets
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock

from supplygraph.domain.places import Address, cache
from supplygraph.local_neo4j import browser_assets, jars
from supplygraph.local_neo4j.admin import admin, java_command, java_environment
from supplygraph.local_neo4j.config import Ports, heap_megabytes, write_settings
from supplygraph.local_neo4j.store import Store
from supplygraph.support.errors import SetupError
from supplygraph.support.files import replacing

log = logging.getLogger(__name__)

_ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"
_SLOW_START, _SLOW_STOP = 30, 120


class LocalServer:
    def __init__(self, home: Path) -> None:
        self.home = home.expanduser().resolve()
        self.root = self.home / "neo4j"
        self.password_file = self.root / "password"
        self.pid_file = self.root / "pid"
        self.console = self.root / "console.log"
        self._ports_file = self.root / "ports.json"
        self.lock = FileLock(self.root / "server.lock")

    @property
    def exists(self) -> bool:
        return self.password_file.exists()

    @property
    def ports(self) -> Ports:
        return Ports(**json.loads(self._ports_file.read_text())) if self._ports_file.exists() else Ports()

    @property
    def address(self) -> Address:
        return Address(f"bolt://127.0.0.1:{self.ports.bolt}", "neo4j", self.password_file.read_text().strip(), "neo4j")

    @property
    def browser(self) -> str:
        return f"http://localhost:{self.ports.http}/browser/?dbms=bolt://neo4j@localhost:{self.ports.bolt}"

    def process(self) -> psutil.Process | None:
        """Return the server's process, if it runs. The saved pid is only a hint, as pids are reused."""
        with suppress(OSError, ValueError, psutil.Error):
            hinted = psutil.Process(int(self.pid_file.read_text()))
            if self._is_mine(hinted):
                return hinted
        return next(filter(self._is_mine, psutil.process_iter()), None)

    def _is_mine(self, process: psutil.Process) -> bool:
        try:
            return {_ENTRY_POINT, f"--home-dir={self.root}"} <= set(process.cmdline())
        except psutil.Error:
            return False

    def start(self) -> None:
        """Start the server unless it runs, and wait until it answers."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.lock:
            if self.process() and self._wait_until_started():
                return
            crashed = self.pid_file.exists()  # `stop` removes it
            Store(self.root).finish_swap()
            self.prepare()
            # Other homes must not choose the same free ports before this one has bound them.
            with FileLock(cache() / "ports.lock"):
                self._launch(self.ports.or_free())
                if not self._wait_until_started(crashed=crashed):
                    raise SetupError(f"Neo4j did not start: {self._last_error()} See {self.console}.")

    def prepare(self) -> None:
        """Fetch and lay out all that a start needs."""
        jars.fetch()
        write_settings(self.root / "conf", self.ports)
        browser_assets.install(self.root / "classes")
        (self.root / "import").mkdir(exist_ok=True)
        if not self.exists:
            with replacing(self.password_file) as draft:
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_hex(12))
                # Read from the file, as any user can see a command line.
                admin(self.root, "dbms", "set-initial-password", f"@{draft}")

    def _launch(self, ports: Ports) -> None:
        log.info("Starting Neo4j in %s", self.home)
        write_settings(self.root / "conf", ports)
        with replacing(self._ports_file) as draft:
            draft.write_text(json.dumps(ports._asdict()))
        command = [
            *java_command(self.root / "classes"),
            *(f"-Xmx{heap_megabytes()}m", "-XX:+UseG1GC", "-Dio.netty.tryReflectionSetAccessible=true"),
            *(_ENTRY_POINT, f"--home-dir={self.root}", f"--config-dir={self.root / 'conf'}", "--console-mode"),
        ]
        with self.console.open("wb") as console:
            child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=subprocess.STDOUT,
                cwd=self.root,
                env=java_environment(self.root),
                start_new_session=True,
            )
        threading.Thread(target=child.wait, daemon=True).start()  # or it lingers as a zombie once stopped
        self.pid_file.write_text(str(child.pid))

    def _wait_until_started(self, *, crashed: bool = False) -> bool:
        """Wait for as long as the process lives: recovery after a crash can take minutes."""
        slow_at: float | None = time.monotonic() + _SLOW_START
        while self.process():
            output = self.console.read_text(errors="replace") if self.console.exists() else "Started."
            if "Started." in output and "shutdown initiated" not in output:
                return True
            if slow_at and time.monotonic() > slow_at:
                if crashed:
                    log.warning("Still waiting: after a crash, Neo4j first replays its log. See %s", self.console)
                else:
                    log.info("Still waiting for Neo4j to start. See %s", self.console)
                slow_at = None
            time.sleep(0.1)
        return False

    def _last_error(self) -> str:
        lines = [line for line in self.console.read_text(errors="replace").splitlines() if line[:1].strip()]
        causes = [line for line in lines if line.startswith("Caused by") or "ERROR" in line]
        return (causes or lines or ["it said nothing."])[-1][:300]

    def stop(self) -> bool:
        """Stop the server, and return whether it was running."""
        if not self.root.exists():
            return False
        with self.lock:
            process = self.process()
            if process:
                with suppress(psutil.NoSuchProcess):
                    process.terminate()
                    deadline = time.monotonic() + _SLOW_STOP
                    while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                        if time.monotonic() > deadline:
                            process.kill()
                        time.sleep(0.1)
            self.pid_file.unlink(missing_ok=True)
            return process is not None
