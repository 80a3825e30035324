"""`POST /api/<operation>`: every operation that is safe to offer, with a description in OpenAPI."""

import json
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, UploadFile
from starlette.responses import JSONResponse, Response

from supplygraph.dispatch import remote
from supplygraph.operations.requests.base import OperationKind
from supplygraph.operations.requests.review import SignatureOptions
from supplygraph.support.context import Context, as_json_field
from supplygraph.support.errors import InputError, UsageError
from supplygraph.views.text import as_json, to_json
from supplygraph.web.downloads import download
from supplygraph.web.jobs import Job
from supplygraph.web.workbench import Workbench
from supplygraph.web.worker import Step

_VERDICTS = ("accept", "reject", "unsure")
_NEED_THE_LEASE = ("add", "merge", "unmerge")
_WARNINGS_SHOWN = 3000
_ERROR = {"description": "`error` says what is wrong, and `fields` lists the options that it names."}
_ANSWERS: dict[int | str, dict[str, Any]] = dict.fromkeys((400, 401, 403, 404, 422, 503), _ERROR)


async def _body(request: Request) -> dict[str, Any]:
    try:
        given = json.loads(await request.body() or b"{}")
    except (ValueError, RecursionError) as error:
        raise UsageError("The request is not JSON.") from error
    if not isinstance(given, dict):
        raise UsageError("Send the request as one JSON object.")
    return given


def router(bench: Workbench) -> APIRouter:
    api = APIRouter(prefix="/api", responses=_ANSWERS)

    @api.post("/uploads", operation_id="upload")
    def upload(file: UploadFile) -> dict[str, str]:
        """Send a file, and get the id by which a request names it."""
        return {"upload": bench.uploads.add(file.filename or "", file.file)}

    def job_with(id_: str) -> Job:
        if (found := bench.jobs.get(id_)) is None:
            raise HTTPException(404, "There is no such job. A job is known only until the server stops.")
        return found

    @api.get("/jobs/{job}", operation_id="job")
    def job(job: str) -> Response:
        """Say how a job is doing: `waiting`, `running`, `done` with its `result`, `failed` or `cancelled`."""
        return _json(bench, _described(job_with(job)))

    @api.delete("/jobs/{job}", operation_id="cancel")
    def cancel(job: str) -> Response:
        """Cancel a job. One that has begun to write the user's data is finished instead."""
        bench.jobs.cancel(found := job_with(job))
        return _json(bench, _described(found))

    @api.get("/jobs/{job}/file", operation_id="job_file")
    def job_file(job: str) -> Response:
        """Fetch the file that a job was asked for with `out`."""
        if (path := _output(job_with(job).order.steps[-1].given)) is None or not path.exists():
            raise HTTPException(404, "That job has written no file.")
        return download(path)

    for name, request_type in remote.operations().items():
        schema = {"content": {"application/json": {"schema": remote.model(name).model_json_schema()}}}
        is_long = request_type.operation_kind is OperationKind.LONG
        api.add_api_route(
            f"/{name}",
            _endpoint(bench, name, is_long=is_long),
            methods=["POST"],
            operation_id=name,
            name=name,
            description=request_type.__doc__,
            status_code=202 if is_long else 200,
            response_description="A job to poll." if is_long else "The result, as the command prints it in JSON.",
            openapi_extra={"requestBody": schema | {"required": True}},
        )
    return api


def _endpoint(bench: Workbench, name: str, *, is_long: bool) -> Any:
    def call(request: Request, body: Annotated[dict[str, Any], Depends(_body)]) -> Response:
        given, user = remote.checked(remote.operations()[name], body), bench.user(request)
        if bench.user_header and issubclass(remote.operations()[name], SignatureOptions):
            given.pop("by", None)
        for option in given.keys() & remote.FORMATS:
            given[option] = bench.uploads.scratch() / f"{name}.{given[option]}"
        if is_long or name in _NEED_THE_LEASE or given.keys() & remote.UPLOADED:
            key = request.headers.get("idempotency-key")
            job = bench.queue(name, [Step(name, given)], user or "a program", as_json_field, key and f"api-{key}")
            if is_long:
                return _json(bench, _described(job), 202)
            job.ended.wait()
            if job.failure:
                return _json(bench, {"error": job.failure.message, "fields": job.failure.fields}, 400)
            result, warnings = job.results[name], job.warnings
        else:
            result, warnings = _run(bench, name, given, user)
        response = download(path) if (path := _output(given)) else _json(bench, _shaped(bench, name, result))
        if warnings:
            shown = bench.uploads.without_paths(" ".join(warnings))[:_WARNINGS_SHOWN]
            response.headers["supplygraph-warnings"] = json.dumps(shown)
        return response

    return call


def _run(bench: Workbench, name: str, given: dict[str, Any], user: str) -> tuple[Any, list[str]]:
    warnings: list[str] = []
    context = Context(user=user, consent=bool(given.get("yes")), on_warning=warnings.append, spell=as_json_field)
    if name == "undo":
        # Without a proxy, a program gives verdicts under any name, so its receipt is all there is to go by.
        bench.undo(given["receipt"], user if bench.user_header else None, context)
        return None, warnings
    if remote.operations()[name].operation_kind is OperationKind.WRITE and not (user or given.get("by", "").strip()):
        raise InputError('Say who gives the verdict, with "by".')
    return bench.run(name, given, context), warnings


def _shaped(bench: Workbench, name: str, result: Any) -> Any:
    if name in _VERDICTS:
        return as_json(result.verdict) | {"state": result.state, "receipt": bench.keep([result])}
    return as_json(list(map(vars, result)) if name == "match" else result)


def _output(given: dict[str, Any]) -> Path | None:
    return next((given[option] for option in remote.FORMATS if option in given), None)


def _described(job: Job) -> dict[str, Any]:
    operation, failure = job.order.steps[-1].operation, job.failure
    described = {"job": job.id, "operation": operation, "state": job.state, "progress": job.progress[0] or None}
    ending = {"error": failure.message, "fields": failure.fields} if failure else {}
    return described | {"result": as_json(job.results.get(operation)), "warnings": job.warnings} | ending


def _json(bench: Workbench, value: Any, status: int = 200) -> Response:
    return Response(bench.uploads.without_paths(to_json(value)), status, media_type=JSONResponse.media_type)
