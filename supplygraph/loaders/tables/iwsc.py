"""This module reads the Isle of Wight Supply Chain data set, whose companies carry their labels as lists of ids."""

import logging
import re
from pathlib import Path

from supplygraph.domain.places import cache
from supplygraph.loaders import cells
from supplygraph.loaders.batch import Batch, EdgeRow, EdgeTable, Mention, Origin
from supplygraph.loaders.table import TextTable
from supplygraph.support.errors import InputError, SetupError

URL = "https://raw.githubusercontent.com/DavidRalph/TSR-Public/f24056f9bb06a1a03b0cb53ecd8728526b15efaa/datasets/IWSC.json"
SHA256 = "89f22524708ff433187f2f3baf81698d699d10ca4af455cfb1d86a21b7a9ab3a"
CREDIT = (
    "IWSC is by Ralph, Li, Wills and Green, 'Recommendations from cold starts in big data', Computing (2020), "
    "doi:10.1007/s00607-020-00792-y; please cite it. Its labels are people's judgements, from the descriptions, "
    "of who could trade. They are not records of trade."
)

_TYPES = {
    "consumers": "SUPPLIES",
    "suppliers": "CONSUMES",
    "competitors": "COMPETES",
    "not_consumers": "NOT_SUPPLIES",
    "not_suppliers": "NOT_CONSUMES",
    "not_competitors": "NOT_COMPETES",
    "unrelated": "UNRELATED",
}
_LIST = re.compile(f"(SL|ES)_({'|'.join(_TYPES)})")


def take_labels(table: TextTable, origin: Origin, batch: Batch) -> None:
    """Move any label lists out of a table of companies and into the batch."""
    lists = [match for match in map(_LIST.fullmatch, table.columns) if match] if "id" in table.columns else []
    edges = EdgeTable(origin, [], name=table.name)
    rows = table.rows if lists else []
    for match in lists:
        del table.cells[match[0]]
        for row in rows:
            targets = cells.parsed(row.cells[match[0]] or "[]")
            if not isinstance(targets, list):
                raise InputError(f"{table.at(row)}: {match[0]} must be a list of ids, such as [3, 17].")
            sources = (f"iwsc-{match[1].lower()}",)
            start, ends = Mention(str(row.cells["id"])), (Mention(str(cells.text(target))) for target in targets)
            edges.rows += [EdgeRow(row.number, start, end, _TYPES[match[2]], sources) for end in ends]
    if lists:
        batch.edges.append(edges)
        batch.notes.append(CREDIT)


def download(url: str = URL) -> Path:
    import pooch

    pooch.get_logger().setLevel(logging.ERROR)
    try:
        fetch = pooch.HTTPDownloader(timeout=10)
        return Path(pooch.retrieve(url, f"sha256:{SHA256}", "IWSC.json", cache(), downloader=fetch))
    except (OSError, ValueError) as error:
        raise SetupError(f"Cannot download IWSC ({type(error).__name__}).") from error
