"""The names that `supplygraph` exports."""

from supplygraph.analysis.exposure import ChokePoint, Dependency, Group, Step
from supplygraph.api import SupplyGraph, connect
from supplygraph.domain.errors import (
    DatabaseError,
    InputError,
    LeaseError,
    OutputError,
    SetupError,
    SupplyGraphError,
    SupplyGraphWarning,
    UnknownCompanyError,
)
from supplygraph.domain.relations import Relation
from supplygraph.domain.results import Record, Rows
from supplygraph.domain.values import Company, Inference, InferredEdge, KnownEdge, Route, Verdict
from supplygraph.embedding.own import TextEncoder
from supplygraph.jobs.demo import DemoResult
from supplygraph.jobs.digest import Change, Digest
from supplygraph.jobs.expand import ExpandResult
from supplygraph.jobs.exposure import Exposure
from supplygraph.jobs.find import Found
from supplygraph.jobs.health import Check, Status
from supplygraph.jobs.impact import Affected, Impact, Replacement
from supplygraph.jobs.load import LoadResult
from supplygraph.jobs.match import Candidate, Match
from supplygraph.jobs.merge import MergeResult
from supplygraph.jobs.needs import Industry, Member, Need, Needs
from supplygraph.jobs.recommend import Explanation
from supplygraph.jobs.review.questions import Question
from supplygraph.jobs.review.verdicts import Receipt

__all__ = [
    "Affected",
    "Candidate",
    "Change",
    "Check",
    "ChokePoint",
    "Company",
    "DatabaseError",
    "DemoResult",
    "Dependency",
    "Digest",
    "ExpandResult",
    "Explanation",
    "Exposure",
    "Found",
    "Group",
    "Impact",
    "Industry",
    "Inference",
    "InferredEdge",
    "InputError",
    "KnownEdge",
    "LeaseError",
    "LoadResult",
    "Match",
    "Member",
    "MergeResult",
    "Need",
    "Needs",
    "OutputError",
    "Question",
    "Receipt",
    "Record",
    "Relation",
    "Replacement",
    "Route",
    "Rows",
    "SetupError",
    "Status",
    "Step",
    "SupplyGraph",
    "SupplyGraphError",
    "SupplyGraphWarning",
    "TextEncoder",
    "UnknownCompanyError",
    "Verdict",
    "connect",
]
