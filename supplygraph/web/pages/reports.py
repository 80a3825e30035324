"""Spend, risk, screening and the other reports: a form, the answer, and links from a total to what is behind it."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from fastapi import APIRouter, HTTPException
from starlette.responses import Response

from supplygraph.support.context import using
from supplygraph.support.errors import InputError
from supplygraph.views.handover import dealings, digests, exposures, impacts, screenings, shortlists, spending, verdicts
from supplygraph.views.handover.report import Report
from supplygraph.web.downloads import download
from supplygraph.web.visit import AVisit, Visit, address

router = APIRouter()

_MOST_DEALINGS, _MOST_IN_AN_ADDRESS = 200, 100
_DOWNLOADS = ("company", "dealings", "digest", "exposure", "find", "group", "impact", "screen", "spend", "verdicts")


@router.get("/spend")
@router.get("/risk")
@router.get("/screening")
@router.get("/dealings")
@router.get("/history")
@router.get("/news")
def report_page(visit: AVisit) -> Response:
    """The form is shown at once, and its answer is fetched."""
    name = visit.request.url.path.strip("/")
    return visit.page(f"{name}.html", overview=visit.run("overview") if name == "screening" else None)


@router.get("/download/{operation}.{form}")
def as_a_file(operation: str, form: str, visit: AVisit) -> Response:
    if (operation, form) == ("export", "xlsx"):
        visit.run("export", path=(path := visit.bench.uploads.scratch() / "links.xlsx"), what="known")
        return download(path)
    if operation not in _DOWNLOADS or form not in ("xlsx", "html"):
        raise HTTPException(404)
    path = visit.bench.uploads.scratch() / f"{operation}.{form}"
    visit.run(operation, **_asked(visit, operation), out=path)
    return download(path)


@router.get("/parts/report/spend")
def spend(visit: AVisit) -> Response:
    result = visit.run("spend", **_asked(visit, "spend"))

    def behind(title: str, place: int, row: Any) -> str | None:
        ids = result.rows[place].ids  # the row of all the others has none
        return visit.varied("/dealings", by=result.by, key=list(ids), compare=None) if ids else None

    companies = (
        (name, id_)
        for row in result.rows
        for by, name, id_ in zip(result.by, row.key, row.ids, strict=False)
        if by in ("supplier", "buyer", "group")
    )
    return _answer(
        visit, "spend", lambda: spending.of_spend(result), companies, behind, visit.varied("/dealings", compare=None)
    )


@router.get("/parts/report/dealings")
def behind_a_total(visit: AVisit) -> Response:
    result = visit.run("dealings", **_asked(visit, "dealings") | {"top": _MOST_DEALINGS})
    companies = (
        pair for row in result.rows for pair in ((row.supplier_name, row.supplier), (row.buyer_name, row.buyer))
    )
    return _answer(visit, "dealings", lambda: dealings.of_dealings(result), companies)


@router.get("/parts/report/exposure")
def exposure(visit: AVisit) -> Response:
    result = visit.run("exposure", **_asked(visit, "exposure"))

    def behind(title: str, place: int, row: Any) -> str | None:
        if not title.startswith("Known ") or (found := result.known[place]).tier > 1:
            return None
        buyer, supplier = (result.id, found.id) if result.direction == "upstream" else (found.id, result.id)
        return _dealings_of(visit, result, buyer, [supplier])

    companies = ((found.name, found.id) for found in (*result.known, *result.inferred))
    return _answer(visit, "exposure", lambda: exposures.of_exposure(result, {}), companies, behind)


@router.get("/parts/report/impact")
def impact(visit: AVisit) -> Response:
    result = visit.run("impact", **(asked := _asked(visit, "impact")))
    hits = _by_name((hit.name, hit) for hit in result.affected if hit.basis == "known")

    def behind(title: str, place: int, row: Any) -> str | None:
        hit = hits.get(row[0])
        return _dealings_of(visit, result, hit.id, [part.id for part in hit.through]) if hit and hit.through else None

    companies = ((name, id_) for id_, name in result.names.items())
    where = () if asked.get("company") else asked.get("where", ())
    return _answer(visit, "impact", lambda: impacts.of_impact(result, {}, where), companies, behind)


@router.get("/parts/report/screen")
def screen(visit: AVisit) -> Response:
    result = visit.run("screen", **_asked(visit, "screen"))
    with using(visit.context):
        report = screenings.of_screening(result)
    behind = {hit.id: _dealings_of(visit, result, result.buyer, [hit.id]) for hit in result.hits if hit.tier == 1}
    return visit.page("parts/hits.html", report=report, result=result, behind=behind)


@router.post("/screening/resolve")
def resolve_hit(visit: AVisit) -> Response:
    visit.need_a_name()
    visit.run("resolve_hit", **visit.options("resolve_hit", by=None))
    return visit.redirect(visit.get("next"))


@router.get("/parts/report/find")
def find(visit: AVisit) -> Response:
    found = visit.run("find", **_asked(visit, "find"))
    return _answer(
        visit,
        "find",
        lambda: shortlists.of_found(found, visit.get("phrase"), None, {}),
        ((f.name, f.id) for f in found),
    )


@router.get("/parts/report/verdicts")
def history(visit: AVisit) -> Response:
    given = visit.run("verdicts", **_asked(visit, "verdicts"))
    companies = (pair for v in given for pair in ((v.name, v.id), (v.company_name, v.company)))
    return _answer(visit, "verdicts", lambda: verdicts.of_verdicts(given), companies)


@router.get("/parts/report/digest")
def digest(visit: AVisit) -> Response:
    result = visit.run("digest", **_asked(visit, "digest"))
    rows = result.to_rows()
    companies = [(row["name"], row["id"]) for row in rows] + [
        (row["company_name"], row["company"]) for row in rows if "company" in row
    ]
    return _answer(visit, "digest", lambda: digests.of_digest(result), companies)


def _asked(visit: Visit, operation: str) -> dict[str, Any]:
    """A form's country is one more condition."""
    given = visit.options(operation)
    if (country := visit.get("country")) and operation in ("spend", "dealings", "impact"):
        given["where"] = [*given.get("where", ()), f"country={country}"]
    if operation == "impact" and not given.keys() & {"company", "where"}:
        raise InputError("Name a company or a country that stops supplying.")
    return given


def _dealings_of(visit: Visit, result: Any, buyer: str, suppliers: list[str]) -> str | None:
    """Return the address of one buyer's dealings with some suppliers, in just the period of a result."""
    if len(suppliers) > _MOST_IN_AN_ADDRESS:
        return None  # leaving some out would give another total
    period = {"since": result.period["from"], "until": result.period["to"]} if result.period else {}
    return address(
        "/dealings",
        buyer=buyer,
        supplier=suppliers,
        as_of=result.as_of,
        where_edge=visit.all("where_edge"),
        **period,
    )


def _by_name(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A report's cell has only a name, so one that two companies share leads nowhere."""
    found, every = dict[str, Any](), Counter[str]()
    for name, value in pairs:
        every[name] += found.get(name) != value
        found[name] = value
    return {name: value for name, value in found.items() if every[name] == 1}


def _answer(
    visit: Visit,
    operation: str,
    as_report: Callable[[], Report],
    companies: Iterable[tuple[str, str]],
    behind: Callable[[str, int, Any], str | None] = lambda *_: None,
    behind_all: str | None = None,
) -> Response:
    """`behind` gives the address of the dealings of a row, from its table's title, its place and its cells."""
    with using(visit.context):
        report = as_report()
    values = {"ids": _by_name(companies), "behind": behind, "behind_all": behind_all}
    return visit.page("parts/report.html", report=report, operation=operation, **values)
