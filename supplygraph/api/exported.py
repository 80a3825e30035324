"""The names that `supplygraph` exports."""

from supplygraph.analysis.exposure import ChokePoint, Dependency, Group, Step
from supplygraph.analysis.links import Coverage, Lapsed, Through
from supplygraph.analysis.spend import SpendRow
from supplygraph.api import SupplyGraph, connect
from supplygraph.domain.documents import Quote
from supplygraph.domain.money import Reconciliation
from supplygraph.domain.relations import Ownership, Relation, Role
from supplygraph.domain.results import Record, Rows
from supplygraph.domain.values import Company, Inference, InferredEdge, KnownEdge, Route
from supplygraph.domain.verdicts import Verdict
from supplygraph.embedding.own import TextEncoder
from supplygraph.operations.basis import Basis
from supplygraph.operations.company import Partner, Profile
from supplygraph.operations.dealings import DealingRow, Dealings
from supplygraph.operations.demo import DemoResult
from supplygraph.operations.digest import Change, Digest
from supplygraph.operations.expand.job import ExpandResult
from supplygraph.operations.exposure import Exposure
from supplygraph.operations.find import Found
from supplygraph.operations.group import CompanyGroup, GroupMember, Shareholding
from supplygraph.operations.health import Check, Status
from supplygraph.operations.impact.result import Affected, Impact, Replacement
from supplygraph.operations.load.result import LoadResult
from supplygraph.operations.match import Candidate, Match
from supplygraph.operations.merge import MergeResult
from supplygraph.operations.needs import Industry, Member, Need, Needs
from supplygraph.operations.overview import Overview
from supplygraph.operations.preview import TablePreview
from supplygraph.operations.read.result import DocumentClaim, ReadResult, UnknownName
from supplygraph.operations.recommend.explanation import Explanation
from supplygraph.operations.review.history import LoggedVerdict
from supplygraph.operations.review.questions import Question
from supplygraph.operations.review.verdicts import Receipt
from supplygraph.operations.screen.result import Hit, ListUsed, Screening
from supplygraph.operations.search import Named
from supplygraph.operations.spend import Spend, SpendSummary
from supplygraph.reading.reader import NameInText, Reader
from supplygraph.support.errors import (
    CancelledError,
    DatabaseError,
    InputError,
    LeaseError,
    OutputError,
    SetupError,
    SupplyGraphError,
    SupplyGraphWarning,
    UnknownCompanyError,
    UsageError,
)

__all__ = [
    "Affected",
    "Basis",
    "CancelledError",
    "Candidate",
    "Change",
    "Check",
    "ChokePoint",
    "Company",
    "CompanyGroup",
    "Coverage",
    "DatabaseError",
    "DealingRow",
    "Dealings",
    "DemoResult",
    "Dependency",
    "Digest",
    "DocumentClaim",
    "ExpandResult",
    "Explanation",
    "Exposure",
    "Found",
    "Group",
    "GroupMember",
    "Hit",
    "Impact",
    "Industry",
    "Inference",
    "InferredEdge",
    "InputError",
    "KnownEdge",
    "Lapsed",
    "LeaseError",
    "ListUsed",
    "LoadResult",
    "LoggedVerdict",
    "Match",
    "Member",
    "MergeResult",
    "NameInText",
    "Named",
    "Need",
    "Needs",
    "OutputError",
    "Overview",
    "Ownership",
    "Partner",
    "Profile",
    "Question",
    "Quote",
    "ReadResult",
    "Reader",
    "Receipt",
    "Reconciliation",
    "Record",
    "Relation",
    "Replacement",
    "Role",
    "Route",
    "Rows",
    "Screening",
    "SetupError",
    "Shareholding",
    "Spend",
    "SpendRow",
    "SpendSummary",
    "Status",
    "Step",
    "SupplyGraph",
    "SupplyGraphError",
    "SupplyGraphWarning",
    "TablePreview",
    "TextEncoder",
    "Through",
    "UnknownCompanyError",
    "UnknownName",
    "UsageError",
    "Verdict",
    "connect",
]
