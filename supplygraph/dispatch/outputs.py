"""The files that requests name. Views are imported when first needed, since some load heavy libraries."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from supplygraph.operations.requests.base import ReportOptions, Request
from supplygraph.operations.requests.browsing import CompanyRequest
from supplygraph.operations.requests.data import MatchRequest
from supplygraph.operations.requests.groups import GroupRequest, ScreenRequest
from supplygraph.operations.requests.inference import ExpandRequest, FindRequest, NeedsRequest, RecommendRequest
from supplygraph.operations.requests.results import ExportRequest, PlotRequest
from supplygraph.operations.requests.review import VerdictsRequest
from supplygraph.operations.requests.risk import (
    DealingsRequest,
    DigestRequest,
    ExposureRequest,
    ImpactRequest,
    SpendOptions,
    SpendRequest,
)
from supplygraph.session.session import Session
from supplygraph.support.context import Context, spell
from supplygraph.support.errors import InputError
from supplygraph.support.wording import when

if TYPE_CHECKING:
    from supplygraph.operations.background import Background
    from supplygraph.views.handover.report import Report

log = logging.getLogger(__name__)
Output = Callable[[Any], None]


def output_of(session: Session, request: Request[Any], context: Context) -> Output:
    """Return a function that writes the result. The file's name is checked now, before any work is done."""
    match request:
        case ReportOptions(out=Path() as path):
            return _report(session, request, path, context)
        case ExpandRequest(digest=Path() as path):
            from supplygraph.operations.digest import moment_of

            if request.digest_since:
                moment_of(request.digest_since)
            digest = DigestRequest(since=request.digest_since)
            write = _report(session, digest, path, context)
            return lambda _: write(digest.run(session, context))
        case MatchRequest(out=Path() as path):
            return _matches(path, context, duplicates=request.file is None)
        case ExportRequest():
            from supplygraph.views.exports import writer_for

            return writer_for(request.path, context.confirm)
        case PlotRequest():
            from supplygraph.views.plots.kinds import write_plot
            from supplygraph.views.plots.page import check_page

            check_page(request.out, context.confirm)
            return partial(write_plot, request.out)
    return lambda _: None


def _matches(path: Path, context: Context, *, duplicates: bool) -> Output:
    from supplygraph.views import exports, matches

    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(f"Cannot write {path}. {spell('out')} needs a name that ends with .xlsx or .csv.")
    write_sheet = exports.writer_for(path, context.confirm)

    def write(found: Any) -> None:
        write_sheet(matches.sheet(found, duplicates=duplicates))
        advice = " Fill in `verdict` with yes or no, or 2 or 3 for another candidate, and load it."
        log.info("Wrote %s.%s", path, when(not duplicates, advice))

    return write


def _report(session: Session, request: Request[Any], path: Path, context: Context) -> Output:
    from supplygraph.operations.background import background
    from supplygraph.views.handover.files import report_writer

    write_report, given = report_writer(path, context.confirm), request.given()
    shortlist = isinstance(request, FindRequest | NeedsRequest | RecommendRequest)
    subject = given.get("for_", given.get("company")) if shortlist else None

    def write(result: Any) -> None:
        ids = (
            []
            if isinstance(request, SpendOptions | GroupRequest | ScreenRequest | VerdictsRequest | CompanyRequest)
            else [row["id"] for row in result.to_rows() if "id" in row]
        )
        found = background(session, ids, given.get("show", ()), subject)
        asked = {name: value for name, value in given.items() if name not in ("out", "show", "phrase", "text", "lists")}
        write_report(_as_report(request, result, found, page=path.suffix.lower() != ".xlsx"), asked, found.sources)

    return write


def _as_report(request: Request[Any], result: Any, found: Background, *, page: bool) -> Report:
    from supplygraph.views.handover import (
        dealings,
        digests,
        exposures,
        groups,
        impacts,
        profiles,
        screenings,
        shortlists,
        spending,
        verdicts,
    )

    match request:
        case FindRequest():
            return shortlists.of_found(result, request.phrase, found.subject, found.details)
        case NeedsRequest():
            return shortlists.of_needs(result, found.subject, request.text, found.details)
        case RecommendRequest():
            return shortlists.of_inferences(result, found.subject, request.text, found.details)
        case SpendRequest():
            return spending.of_spend(result)
        case DealingsRequest():
            return dealings.of_dealings(result)
        case VerdictsRequest():
            return verdicts.of_verdicts(result)
        case CompanyRequest():
            return profiles.of_profile(result)
        case GroupRequest():
            return groups.of_group(result)
        case ScreenRequest():
            return screenings.of_screening(result)
        case ExposureRequest():
            return exposures.of_exposure(result, found.details)
        case ImpactRequest():
            return impacts.of_impact(result, found.details, () if request.company else request.where)
    return digests.of_digest(result, page=page)
