"""`group` as a report."""

from __future__ import annotations

from typing import TYPE_CHECKING

from supplygraph.domain.relations import INFERRED_OWNS
from supplygraph.support.context import spell
from supplygraph.support.wording import count, when
from supplygraph.views.handover.figures import sentence
from supplygraph.views.handover.report import Column, Report, Table

if TYPE_CHECKING:
    from supplygraph.operations.group import CompanyGroup

OF_THE_GROUP = "yes means that the one owns the other today."
_STAKE = Column("Stake", "share")
_NOTES = (
    "A company is of the group that holds over half of it, or that owns it by a stake that is not stated.",
    "A likely owner comes from a description, a document or a name. It counts in no figure until it is accepted.",
)


def of_group(result: CompanyGroup) -> Report:
    names, members = {member.id: member.name for member in result.members}, result.members
    known = [member for member in members if member.parent and member.basis == "known"]
    likely = [member for member in members if member.parent and member.basis == "likely"]
    ours = {result.top}
    for member in known:
        ours |= {member.id} if member.parent in ours else set()
    if len(ours) > 1:
        whose = "heads a group" if result.top == result.id else f"belongs to {result.top_name}, a group"
        said = [f"{result.name} {whose} of {len(ours):,} known companies"]
    else:
        said = [f"{result.name} has no known owner or subsidiary"]
    said += (
        [f"{count(len(likely), 'more link')} of ownership {'is' if len(likely) == 1 else 'are'} likely"]
        if likely
        else []
    )
    owned_by = Column("Owned by", "prose")
    tables = [
        Table(
            "Known",
            [Column("Company", "name"), owned_by, _STAKE],
            [[m.name, names[str(m.parent)], m.stake] for m in known],
        ),
        Table(
            "Likely",
            [Column("Company", "name"), owned_by, Column("Why", "prose")],
            [[member.name, names[str(member.parent)], member.reason] for member in likely],
            claims=[(str(member.parent), INFERRED_OWNS, member.id) for member in likely],
            yes_means=OF_THE_GROUP,
        ),
        Table(
            "Other stakes",
            [Column("Owner", "name"), Column("Holds part of", "prose"), _STAKE],
            [[held.owner_name, held.owned_name, held.stake] for held in result.other_stakes],
        ),
    ]
    return Report(
        f"The group of {result.name}",
        " ".join([*map(sentence, said), *result.notes]),
        [table for table in tables if table.rows],
        _NOTES,
        hints=[when(likely, f"`accept-group` accepts all the likely ones, and {spell('except_')} leaves one out.")],
    )
