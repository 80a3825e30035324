"""`find` and `needs` on a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import shorten
from typing import TYPE_CHECKING

from supplygraph.support.context import spell
from supplygraph.support.wording import when
from supplygraph.views.inferences import meaning
from supplygraph.views.terminal import print_table, say
from supplygraph.views.text import percent

if TYPE_CHECKING:
    from supplygraph.operations.find import Found
    from supplygraph.operations.needs import Member, Needs

US_AVERAGE = (
    "Shares are US averages for the industry (Bureau of Economic Analysis, 2017), not this company's own. "
    "They leave out capital goods, trade within the industry, and overheads such as property and wholesale."
)
_BASES = {"given": "as given", "column": "judged from its columns", "text": "guessed from its description"}


def industry_chosen(result: Needs) -> str:
    industry, others = result.industry, "; ".join(f"{other.code} {other.name}" for other in result.alternatives)
    choice = f" If that is wrong, give {spell('industry')}, such as: {others}." if others else ""
    return f"Industry: {industry.name} ({industry.code}), {_BASES[industry.basis]}.{choice}"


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
    calibration = found[0].calibration if found else None
    rows = [
        {"rank": company.rank, "name": company.name}
        | ({"known": known_or_former(company), "confidence": company.confidence} if calibration else {})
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
    for need in result.needs:
        title = f"{percent(need.share)} of its {'sales' if result.sells else 'purchases'}: {need.name}"
        say(title + when(need.code, f" ({need.code})"), "bold")
        for member in need.companies:
            said = shorten(member.quote.removeprefix(member.name).lstrip(" ,."), 130, placeholder=" …")
            mark = f" ({known_or_former(member)})" if member.former else when(member.known, " (known)")
            say(f"  {member.name}{mark}: {said}")
        say(when(not need.companies, "  No company here seems to be in it.\n"))
    if not result.needs:
        say("It has no such trade with other industries that is worth listing.")
