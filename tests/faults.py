"""Real faults for a running `expand`, shared by the tests and the soak run. Each leaves the graph half done."""

import signal
import time

LEASE = {"SUPPLYGRAPH_LEASE_SECONDS": "2"}
WRITTEN = """MATCH (run:SupplyGraphRun {outcome: 'running'}) WHERE run.number > $after
             RETURN COUNT { ()-[:INFERRED_SUPPLIES|INFERRED_CONSUMES|INFERRED_COMPETES {run: run.id}]->() }"""


def under_way(db, edges):
    """An `expand` that has written at least so many edges, or has finished."""
    ((after,),) = db("MATCH (lease:SupplyGraphLease) RETURN lease.token")
    job = db.spawn("expand", **LEASE)
    while job.poll() is None and max(db(WRITTEN, after=after), default=(-1,))[0] < edges:
        time.sleep(0.01)
    return job


def finish(job):
    job.communicate(timeout=300)
    return job.returncode


def kill_job(db, server, edges):
    job = under_way(db, edges)
    job.kill()
    return [finish(job)]


def kill_server(db, server, edges):
    job = under_way(db, edges)
    server.process().kill()
    status = finish(job)
    server.start()
    return [status]


def two_jobs(db, server, edges):
    return sorted(map(finish, [db.spawn("expand", **LEASE) for _ in range(2)]))


def freeze_holder(db, server, edges):
    frozen = under_way(db, edges)
    frozen.send_signal(signal.SIGSTOP)
    try:
        successor = finish(db.spawn("expand", **LEASE))
    finally:
        frozen.send_signal(signal.SIGCONT)
    return [successor, finish(frozen)]


def little_memory(db, server, edges):
    custom = server.root / "conf" / "custom.conf"
    before = custom.read_text() if custom.exists() else ""
    custom.write_text(before + "db.memory.transaction.max=2m\n")
    try:
        server.stop()
        server.start()
        return [finish(db.spawn("expand", **LEASE))]
    finally:
        custom.write_text(before)
        server.stop()
        server.start()


def damage_cache(folder, generator):
    """Each file is deleted, cut short, spoilt in one byte, or left."""
    for file in sorted(folder.rglob("*.zip")):
        content = bytearray(file.read_bytes())
        place, fate = generator.integers(max(len(content), 1)), generator.integers(4)
        if fate == 0:
            file.unlink()
        elif fate < 3:
            file.write_bytes(content[:place] + (b"\xa5" + content[place + 1 :]) * int(fate - 1))
