"""A digest's page is cut to two printed sheets, and its workbook is not."""

import re
from datetime import UTC, datetime

import openpyxl
import pytest

from supplygraph.domain.relations import Relation
from supplygraph.operations.digest import Change, Digest
from supplygraph.views.handover.digests import of_digest
from supplygraph.views.handover.files import report_writer

NOW = datetime(2025, 6, 30, tzinfo=UTC)
NAME = "SHENZHEN GUOHUA NETWORK SECURITY TECHNOLOGY AND MANUFACTURING CO., LTD."


def write_busy_digest(path, others=1200, **options):
    new = [Change("a", "b", NAME, Relation.COMPETITORS, 0.123, NOW, NAME)] * 1200
    inferred = new[:others]
    known = [Change("a", "b", NAME, Relation.SUPPLIERS, None, None, NAME)] * others
    result = Digest(new, inferred, inferred, inferred, 2400, 0.5, NOW, "run", 300, known)
    sources = [f"ledger-2025-{number}" for number in range(60)]
    report_writer(path, lambda *_: True)(of_digest(result, **options), {"where": ["country=France"]}, sources)
    return path


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "others"), [("A4", 1200), ("Letter", 1200), ("Letter", 0)])
def test_the_page_fits_two_sheets(page, tmp_path, paper, others):
    page.goto(write_busy_digest(tmp_path / "digest.html", others, page=True).as_uri())
    printed = page.pdf(path=tmp_path / "digest.pdf", format=paper, landscape=True)
    assert len(re.findall(rb"/Type /Page\b", printed)) == 2
    assert "of 1,200" in page.inner_text("main")
    assert "--" not in page.inner_text("main")


def test_the_workbook_has_every_change(tmp_path):
    book = openpyxl.load_workbook(write_busy_digest(tmp_path / "digest.xlsx"), read_only=True)
    assert [sheet.max_row for sheet in book.worksheets[:5]] == [1201] * 5
