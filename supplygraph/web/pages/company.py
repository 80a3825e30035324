"""A company's page. Its slower parts are fetched after the rest is shown."""

from dataclasses import replace

from fastapi import APIRouter
from starlette.responses import Response

from supplygraph.domain.relations import Role
from supplygraph.operations.spend import Spend
from supplygraph.views.handover.report import Bar, Chart, Report
from supplygraph.views.handover.spending import of_spend
from supplygraph.views.text import amount
from supplygraph.web.network import HEIGHT, WIDTH, network
from supplygraph.web.visit import AVisit, Visit

router = APIRouter()

_AT_FIRST, _A_PAGE = 8, 100


@router.get("/company")
def company(visit: AVisit) -> Response:
    profile = visit.run("company", company=visit.get("id"), top=_AT_FIRST)
    opened = {side: visit.all(side) for side in ("suppliers", "customers")}
    drawn = network(profile, opened, lambda id_: visit.run("company", company=id_, top=_AT_FIRST))
    return visit.page("company.html", profile=profile, network=drawn, node_size=(WIDTH, HEIGHT))


@router.get("/company/partners")
def partners(visit: AVisit) -> Response:
    """All of one relation, a page at a time."""
    relation, number = Role.parse(visit.get("relation")), _page_number(visit)
    profile = visit.run("company", company=visit.get("id"), top=number * _A_PAGE)
    every = [partner for partner in profile.partners if partner.relation is relation]
    shown, has_more = (
        every[(number - 1) * _A_PAGE : number * _A_PAGE],
        sum(profile.counts[relation].values()) > number * _A_PAGE,
    )
    return visit.page(
        "partners.html", profile=profile, relation=relation, partners=shown, number=number, has_more=has_more
    )


@router.get("/parts/group")
def group(visit: AVisit) -> Response:
    return visit.page("parts/group.html", group=visit.run("group", company=visit.get("id")))


@router.get("/parts/spend")
def spend(visit: AVisit) -> Response:
    """What the company paid, and what it was paid."""
    id_ = visit.get("id")
    paid = visit.run("spend", buyer=[id_], by=["category"], top=5)
    received = visit.run("spend", supplier=[id_], by=["buyer"], top=5)
    visit.warnings.clear()  # that a company has no dealings is no cause for one here
    return visit.page("parts/spend.html", id=id_, paid=_summary(paid), received=_summary(received, by_buyer=True))


def _summary(result: Spend, *, by_buyer: bool = False) -> Report | None:
    """Return the report of some spend, if there is any. Of one supplier's, it matters who paid and not who was paid."""
    if not result.total:
        return None
    report = of_spend(result)
    if not by_buyer:
        return report
    buyers = [Bar(row.key[0], row.amount, amount(row.amount, 2)) for row in result.rows if row.amount is not None]
    charts = [Chart("From whom", buyers) if chart.title.startswith("To whom") else chart for chart in report.charts]
    return replace(report, charts=charts)


def _page_number(visit: Visit) -> int:
    return max(1, int(text)) if (text := visit.get("page")).isdecimal() and len(text) < 6 else 1
