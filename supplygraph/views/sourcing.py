"""`find` and `needs` on a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import shorten
from typing import TYPE_CHECKING

from supplygraph.support.context import spell
from supplygraph.support.wording import when
from supplygraph.views.confidence import lead_cells, meaning
from supplygraph.views.terminal import print_table, say
from supplygraph.views.text import percent

if TYPE_CHECKING:
    from supplygraph.operations.find import Found
    from supplygraph.operations.needs import Member, Need, Needs

US_AVERAGE = (
    "Shares are US averages for the industry (Bureau of Economic Analysis, 2017), not this company's own. "
    "They leave out trade within the industry, and overheads such as property and advertising. "
    "Those of goods for resale and of equipment are rough estimates, and a wholesaler's overlaps with its customers'."
)
_BASES = {"given": "as given", "column": "judged from its columns", "text": "guessed from its description"}


def industry_chosen(result: Needs) -> str:
    industry, others = result.industry, "; ".join(f"{other.code} {other.name}" for other in result.alternatives)
    choice = f" If that is wrong, give {spell('industry')}, such as: {others}." if others else ""
    spread = when(len(industry.covers) > 1, f" Its shares are averaged over {len(industry.covers)} industries.")
    return f"Industry: {industry.name} ({industry.code}), {_BASES[industry.basis]}.{spread}{choice}"


def need_name(need: Need) -> str:
    return need.name + {"resale": ", for resale", "equipment": ", as equipment"}.get(need.purpose, "")


def has_own_shares(result: Needs) -> bool:
    return result.industry.basis == "dealings"


def own_shares(result: Needs) -> str:
    """Say what the shares are, where they come from the buyer's dealings."""
    period = f" from {result.period['from']} to {result.period['to']}" if result.period else ""
    return (
        f"Shares are of this company's own purchases{period}, by the categories of its ledger. Each lists its largest "
        f"supplier first. For an industry's averages instead, give {spell('industry')}."
    )


def known_or_former(company: Found | Member) -> bool | str | None:
    return f"former, last seen {company.last_seen}" if company.former else company.known


def print_found(found: Sequence[Found]) -> None:
    if not found:
        return
    calibration = found[0].calibration
    rows = [
        {"rank": company.rank, "name": company.name}
        | ({"known": known_or_former(company), **lead_cells(company.confidence, calibration)} if calibration else {})
        | {**(company.properties or {}), "quote": company.quote}
        for company in found
    ]
    print_table(rows, title=calibration and f"Whether each supplies the buyer today: {meaning(calibration, None)}")


def print_needs(result: Needs) -> None:
    if has_own_shares(result):
        say(f"{own_shares(result)}\n")
    else:
        say(industry_chosen(result), "bold")
        say(f"{US_AVERAGE}\n")
    partner = "customer" if result.sells else "supplier"
    for need in result.needs:
        share = percent(need.share) if need.purpose == "inputs" else f"About {max(need.share, 0.01):.0%}"
        title = f"{share} of its {'sales' if result.sells else 'purchases'}: {need_name(need)}"
        say(title + when(need.code, f" ({need.code})"), "bold")
        for member in need.companies:
            said = shorten(member.quote.removeprefix(member.name).lstrip(" ,."), 130, placeholder=" …")
            mark = f" ({known_or_former(member)})" if member.former else when(member.known, f" (already a {partner})")
            say(f"  {member.name}{mark}: {said}")
        say(when(not need.companies, "  No company here seems to be in it.\n"))
    if not result.needs:
        say("It has no such trade with other industries that is worth listing.")
