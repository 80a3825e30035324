"""Requests that put data in, take it out again, and tell which names are one company."""

from dataclasses import MISSING
from pathlib import Path
from typing import TYPE_CHECKING, Any

from supplygraph.domain.days import Day
from supplygraph.domain.results import Rows
from supplygraph.loaders.options import ReadOptions
from supplygraph.operations.requests.base import OperationKind, Request, Texts, argument, request_for
from supplygraph.support.context import spell
from supplygraph.support.errors import InputError, UsageError
from supplygraph.support.options import option

if TYPE_CHECKING:
    from supplygraph.operations.load.result import LoadResult  # noqa: F401
    from supplygraph.operations.match import Match  # noqa: F401
    from supplygraph.operations.merge import MergeResult  # noqa: F401
    from supplygraph.operations.read.result import ReadResult  # noqa: F401

_DRY_RUN = "Say what would happen, and write nothing."
_ADOPT = "Take on a database that already has Company nodes."


@request_for("load.job.load", OperationKind.LONG, asks=True)
class LoadRequest(Request["LoadResult"], ReadOptions):
    """Load companies and relationships from CSV, TSV, Excel, JSON or JSON Lines."""

    files: tuple[Any, ...] = argument("The files to read.", (), metavar="FILE", path=True)
    replace: bool = option(
        "Take back what the named source no longer states, and let undated amounts replace other files'.", False
    )
    add: bool = option("Add undated amounts to other files', and keep all that the same path gave before.", False)
    report_currency: str | None = option(
        "Show all the graph's amounts in this currency.", metavar="CODE", parse=str.upper
    )
    rates: Path | None = option(
        "A table of currency, rate and perhaps date, in place of the ECB's.", metavar="FILE", path=True
    )
    dry_run: bool = option(_DRY_RUN, False)
    keep_existing: bool = option("Fill blanks only.", False)
    overwrite_edits: bool = option("Replace values that were edited in Cypher.", False)
    model: str | None = option("Any sentence-transformers model. By default the graph's, at first all-MiniLM-L6-v2.")
    prompt: str | None = option("What to put before every text. By default, what the model asks for.")
    re_embed: bool = option("Embed every company again. It needs no file.", False)
    vectors: Path | None = option("The model's vectors, one for each row of companies.", metavar="F.npy", path=True)
    adopt: bool = option(_ADOPT, False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.files and not self.re_embed and not self.report_currency:
            raise UsageError(f"Name at least one file to load, or give {spell('re_embed', True)}.")
        if self.replace and self.add:
            raise InputError(f"Give only one of {spell('add')} and {spell('replace')}.")
        if self.keep_existing and self.overwrite_edits:
            raise InputError(f"{spell('keep_existing')} fills only blanks, so not with {spell('overwrite_edits')}.")


@request_for("read.job.read", OperationKind.LONG)
class ReadRequest(Request["ReadResult"]):
    """Find the customers, suppliers and competitors that PDF, HTML, Word or text files name, with the quote."""

    files: tuple[Path, ...] = argument("Documents, or folders of them.", metavar="FILE", path=True, parse=Path)
    about: str | None = option(
        'Who "we" is. By default, the company that the file\'s name or first page names.', metavar="COMPANY"
    )
    as_: str | None = option(
        "Read it as one list of these.", choices=("suppliers", "customers", "competitors", "subsidiaries")
    )
    unknown: str = option("What to do with names that are not in the graph.", "list", choices=("list", "create"))
    source: str | None = option("The name to unload it by. By default, the file's or the folder's.")
    date: Day = option("The documents' date, which is shown beside their quotes.", metavar="DATE")
    dry_run: bool = option(_DRY_RUN, False)
    scheduler: str | None = option("Read on this Dask cluster.", metavar="tcp://...")
    reader: Any = option("A reader of your own.", python_only=True)


@request_for("load.job.add", OperationKind.WRITE)
class AddRequest(Request["LoadResult"]):
    """Add one company, ready for `recommend`."""

    name: str = argument("Its name.")
    text: str = option("What the company does.", MISSING)
    id: str | None = option("Its id. By default, its name.")


@request_for("load.attach.attach", OperationKind.LONG)
class AttachRequest(Request["LoadResult"]):
    """Make the nodes of your own graph companies, in place."""

    label: Texts = option("The label of your nodes.", MISSING)
    id_property: str = option("Their property that tells them apart.", MISSING)
    text_property: str = option("Their property that says what they do.", MISSING)
    name_property: str | None = option("Their property that names them. By default, `name`.")
    edge: Texts = option("Mirror your edges of this type.", (), metavar="TYPE=supplies")
    source: str | None = option("The name to unload it by. By default, the label.")
    id_prefix: str = option("Put this before every id, to keep two labels apart.", "")
    dry_run: bool = option(_DRY_RUN, False)
    adopt: bool = option(_ADOPT, False)


@request_for("load.job.unload", OperationKind.LONG, asks=True)
class UnloadRequest(Request["LoadResult"]):
    """Take back what a source stated."""

    source: str = argument("The source's name.")
    dry_run: bool = option(_DRY_RUN, False)


@request_for("match.match", asks=True)
class MatchRequest(Request[Rows["Match"]]):
    """Find the company that each name in a file means; with no file, list probable duplicates."""

    file: Any = argument("A table of names.", None, path=True)
    name_column: str | None = option("The column of company names.")
    sheet: str | None = option("The sheet of a workbook. By default, all that have names.")
    encoding: str | None = option("Such as utf-8 or cp1250. By default it is detected.", metavar="NAME")
    out: Path | None = option("Also write a sheet to check, and then load.", metavar="F.xlsx", path=True)


@request_for("merge.merge", OperationKind.WRITE, asks=True)
class MergeRequest(Request["MergeResult"]):
    """Move all of OTHER to KEEP, and make OTHER's id and name its aliases."""

    keep: str = argument("The company that stays.")
    other: str = argument("The company that goes.")


@request_for("merge.unmerge", OperationKind.WRITE)
class UnmergeRequest(Request["MergeResult"]):
    """Bring back a merged company."""

    other: str = argument("The id that it had.")
