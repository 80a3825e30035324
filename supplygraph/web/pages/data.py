"""Data: files are looked at before they are loaded; sources, duplicates, and the jobs that change the graph."""

import csv
import io
from itertools import takewhile
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException
from starlette.datastructures import UploadFile
from starlette.responses import Response

from supplygraph.domain.sheets import MATCH_COLUMNS
from supplygraph.operations.demo import sample_files
from supplygraph.support.errors import InputError
from supplygraph.support.wording import some
from supplygraph.web.controls import controls
from supplygraph.web.jobs import Job
from supplygraph.web.visit import AVisit, Visit
from supplygraph.web.worker import Step

router = APIRouter()

_DOCUMENTS = (".pdf", ".html", ".htm", ".docx", ".txt")
_NAMES_ASKED = 40
_CONFIRMED_NAMES = "confirmed names.csv"


@router.get("/data")
def data(visit: AVisit) -> Response:
    return visit.page("data.html", overview=visit.run("overview"), jobs=visit.bench.jobs.latest())


@router.post("/data/files")
def look_at_files(visit: AVisit) -> Response:
    """Read the files as they would be loaded, and write nothing."""
    return _check(visit, *_files(visit))


@router.post("/data/keep-both")
def keep_both(visit: AVisit) -> Response:
    """Check the files again, under names that no earlier file had."""
    free = _free_names(_job(visit, visit.get("checked")))
    ids, names = _files(visit)
    ids = [visit.bench.uploads.renamed(i, free[n]) if n in free else i for i, n in zip(ids, names, strict=True)]
    return _check(visit, ids, [free.get(name, name) for name in names])


def _free_names(checked: Job) -> dict[str, str]:
    return {table.file: table.free_name for table in checked.results.get("preview", []) if table.free_name}


def _check(visit: Visit, ids: list[str], names: list[str]) -> Response:
    if _are_documents(names):
        look = Step("preview", {"files": ids}, optional=True)
        step = Step("read", visit.options("read") | {"files": ids, "dry_run": True})
        return visit.queue(f"Checking {some(names, 3)}", look, step, form=_form(visit, ids))
    given = visit.options("load")
    shared = {name: given[name] for name in ("encoding", "sheet") if name in given}
    steps = [
        Step("preview", {"files": ids, "encoding": given.get("encoding")}),
        Step("load", given | {"files": [*ids, *_confirmed_names(visit)], "dry_run": True}),
    ]
    if not given.get("exact_names"):
        steps.append(Step("match", shared | {"file": ids[0]}, optional=True))
    return visit.queue(f"Checking {some(names, 3)}", *steps, form=_form(visit, ids))


@router.post("/data/load")
def load(visit: AVisit) -> Response:
    """Load what was checked. If a control has been changed since, check again, so that nothing is loaded unseen."""
    ids, names = _files(visit)
    checked = visit.bench.jobs.get(visit.get("checked"))
    if checked is None or checked.failure or checked.form != _form(visit, ids) or _is_overtaken(visit, checked):
        return _check(visit, ids, names)
    operation = "read" if _are_documents(names) else "load"
    given = visit.options(operation) | {"files": ids if operation == "read" else [*ids, *_confirmed_names(visit)]}
    return visit.queue(f"Loading {some(names, 3)}", Step(operation, given, agreed=" ".join(checked.warnings)))


def _is_overtaken(visit: Visit, checked: Job) -> bool:
    """Say whether a file of the same name was sent to be loaded after the check, so that this one would correct it."""
    later = takewhile(lambda job: job is not checked, visit.bench.jobs.latest())
    places = set(checked.order.files.values())
    return any(job.order.must_finish and not places.isdisjoint(job.order.files.values()) for job in later)


def _files(visit: Visit) -> tuple[list[str], list[str]]:
    """Return the ids and names of the form's files: those that come with it, or those sent before."""
    sent = [file for file in visit.form.getlist("files") if isinstance(file, UploadFile) and file.filename]
    ids = [visit.bench.uploads.add(str(file.filename), file.file) for file in sent] or visit.all("upload")
    if not ids:
        raise InputError("Choose at least one file.")
    return ids, [path.name for path in visit.bench.uploads.places(ids)]


def _are_documents(names: list[str]) -> bool:
    kinds = {Path(name).suffix.lower() in _DOCUMENTS for name in names}
    if len(kinds) > 1:
        raise InputError("Send documents and tables separately, as they are read in different ways.")
    return True in kinds


def _form(visit: Visit, ids: list[str]) -> dict[str, list[str]]:
    """Return what the person has chosen, to show it again and to tell whether it has changed."""
    return {
        name: values for name in visit.form if name not in ("once", "checked", "files") and (values := visit.all(name))
    } | {"upload": ids}


def _confirmed_names(visit: Visit) -> list[str]:
    """Turn the names that were said to mean a company into a checked sheet of matches, which makes them aliases."""
    pairs = [(name.removeprefix("means:"), visit.get(name)) for name in visit.form if name.startswith("means:")]
    if not (rows := [(typed, "check", id_, "", "", "yes") for typed, id_ in pairs if id_]):
        return []
    csv.writer(text := io.StringIO()).writerows([(*MATCH_COLUMNS, "verdict"), *rows])
    return [visit.bench.uploads.add(_CONFIRMED_NAMES, io.BytesIO(text.getvalue().encode("utf-8-sig")))]


@router.post("/data/sample")
def sample(visit: AVisit) -> Response:
    if visit.run("overview").companies and not visit.bench.jobs.get(f"form-{visit.get('once')}"):
        raise InputError("The sample is fictional, so it goes only into an empty graph.")
    ids = [visit.bench.uploads.add(path.name, io.BytesIO(path.read_bytes())) for path in sample_files()]
    return visit.queue("Loading the sample", Step("load", {"files": ids, "source": "sample"}), Step("expand", {}))


@router.post("/data/add")
def add(visit: AVisit) -> Response:
    return visit.queue(f"Adding {visit.get('name')}", Step("add", visit.options("add")))


@router.post("/data/expand")
def expand(visit: AVisit) -> Response:
    under_way = (job for job in visit.bench.jobs.latest() if not job.ended.is_set())
    if (latest := next(under_way, None)) and latest.order.steps[-1].operation == "expand":
        return visit.redirect(f"/jobs/{latest.id}")
    return visit.queue("Working out the likely links", Step("expand", {}))


@router.post("/data/unload")
def unload(visit: AVisit) -> Response:
    """The first time, only say what would go."""
    source, is_sure = visit.get("source"), bool(visit.get("yes"))
    step = Step("unload", {"source": source, "dry_run": not is_sure, "yes": is_sure})
    return visit.queue(f"Taking back {source}" if is_sure else f"Checking what {source} brought", step)


@router.post("/data/duplicates")
def duplicates(visit: AVisit) -> Response:
    return visit.queue("Looking for duplicates", Step("match", {}))


@router.post("/data/merge")
def merge(visit: AVisit) -> Response:
    given = visit.options("merge")
    return visit.queue("Merging two companies", Step("merge", given | {"yes": bool(visit.get("yes"))}))


@router.post("/data/unmerge")
def unmerge(visit: AVisit) -> Response:
    return visit.queue("Parting two companies", Step("unmerge", visit.options("unmerge")))


@router.post("/screening/lists")
def screen(visit: AVisit) -> Response:
    ids, names = _files(visit)
    given = visit.options("screen") | {"lists": ids, "yes": bool(visit.get("yes"))}
    return visit.queue(f"Screening against {some(names, 3)}", Step("screen", given))


@router.get("/jobs/{id_}")
def job(id_: str, visit: AVisit) -> Response:
    found = _job(visit, id_)
    found.ended.wait(0.3)  # most checks are over by then, and need no page of progress
    if not found.ended.is_set():
        return visit.page("parts/progress.html" if "x-part" in visit.request.headers else "job.html", job=found)
    if "x-part" in visit.request.headers:
        return Response(status_code=205)
    return visit.page("check.html", job=found, **_checked(found)) if found.form else visit.page("job.html", job=found)


@router.post("/jobs/{id_}/cancel")
def cancel(id_: str, visit: AVisit) -> Response:
    visit.bench.jobs.cancel(_job(visit, id_))
    return visit.redirect(f"/jobs/{id_}")


def _job(visit: Visit, id_: str) -> Job:
    if (found := visit.bench.jobs.get(id_)) is None:
        raise HTTPException(404, "There is no such job. A job's page lasts only until the server stops.")
    return found


def _checked(found: Job) -> dict[str, Any]:
    is_read = found.order.steps[-1].operation == "read"
    tables = [] if is_read else found.results.get("preview", [])
    columns = list(dict.fromkeys(column for table in tables for column in table.columns))
    sheets = [table.sheet for table in tables if table.sheet] if len(tables) > 1 else []
    doubtful = {match.typed: match for match in found.results.get("match", []) if match.status == "check"}
    return {
        "tables": tables,
        "is_read": is_read,
        "free_names": _free_names(found),
        "controls": controls("read" if is_read else "load", columns, sheets),
        "doubtful": list(doubtful.values())[:_NAMES_ASKED],
        "more_doubtful": max(0, len(doubtful) - _NAMES_ASKED),
    }
