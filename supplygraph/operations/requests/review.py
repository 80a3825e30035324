"""Requests that ask for verdicts, take them and list them."""

from dataclasses import MISSING, dataclass
from typing import TYPE_CHECKING, Any

from supplygraph.domain import limits
from supplygraph.domain.relations import Role
from supplygraph.domain.results import Rows
from supplygraph.operations.requests.base import (
    ROLE,
    SHARE,
    OperationKind,
    ReportOptions,
    Request,
    Texts,
    argument,
    request_for,
)
from supplygraph.support.options import Options, option

if TYPE_CHECKING:
    from supplygraph.operations.review.history import LoggedVerdict  # noqa: F401
    from supplygraph.operations.review.questions import Question  # noqa: F401
    from supplygraph.operations.review.verdicts import Receipt  # noqa: F401

_COMPANY = "A company's id or name."


@request_for("review.questions.questions")
class QuestionsRequest(Request[Rows["Question"]]):
    """Go through inferences and say yes or no. Each answer is saved at once."""

    company: str | None = option("Ask only about this company's lists.")
    relation: tuple[Role, ...] = option("The relation to ask about. By default, all.", (), **ROLE)
    min_confidence: float = option("Leave out weaker inferences.", 0.0, limits=SHARE)
    count: int = option("How many questions.", 50, limits=(0, limits.QUESTIONS))
    by: str | None = option("Who gives the verdicts. By default, your login.")


@dataclass(frozen=True, kw_only=True)
class SignatureOptions(Options):
    by: str | None = option("Who gives the verdict. By default, your login.")
    comment: str = option("Why, for your colleagues to read.", "")


@dataclass(frozen=True, kw_only=True)
class ClaimOptions(Options):
    company: str = argument(_COMPANY)
    other: str = argument("The other company.")
    relation: Role = option("What OTHER is, or is not, to COMPANY.", MISSING, **ROLE)


@dataclass(frozen=True, kw_only=True)
class VerdictOptions(SignatureOptions, ClaimOptions):
    settle: bool = option("End a dispute: this verdict replaces those that differ from it.", False)


@request_for("review.verdicts.accept", OperationKind.WRITE)
class AcceptRequest(Request["Receipt"], VerdictOptions):
    """Record that OTHER is a customer, supplier, competitor, owner or subsidiary of COMPANY."""


@request_for("review.verdicts.reject", OperationKind.WRITE)
class RejectRequest(Request["Receipt"], VerdictOptions):
    """Record that OTHER is not a customer, supplier, competitor, owner or subsidiary of COMPANY."""


@request_for("review.verdicts.unsure", OperationKind.WRITE)
class UnsureRequest(Request["Receipt"], SignatureOptions, ClaimOptions):
    """Record that you looked at a claim, and cannot tell. It takes the place of your own earlier verdict."""


@request_for("review.verdicts.accept_group", OperationKind.WRITE)
class AcceptGroupRequest(Request[Rows["Receipt"]], SignatureOptions):
    """Accept every likely owner and subsidiary that `group` lists for COMPANY."""

    company: str = argument(_COMPANY)
    except_: Texts = option("Leave this member out.", (), metavar="COMPANY")


@request_for("review.verdicts.undo", OperationKind.WRITE)
class UndoRequest(Request[None]):
    """Take back a verdict, and restore what it displaced."""

    receipt: Any = argument("What `accept` or `reject` returned.", python_only=True)


@request_for("review.history.verdicts", asks=True)
class VerdictsRequest(Request[Rows["LoggedVerdict"]], ReportOptions):
    """List who said what of which claim, the latest first."""

    company: str | None = argument("Only the claims about this company.", None)
    disputed: bool = option("Only the claims on which people differ.", False)
