"""Floors for the default reader on real annual reports."""

import pytest

from benchmarks import documents

pytestmark = [pytest.mark.floors, pytest.mark.usefixtures("data")]


def test_claims_are_mostly_true_and_find_the_disclosed_links():
    for relation, least, held_out in (
        ("competitors", 0.92, True),
        ("customers", 0.75, True),
        ("suppliers", 0.75, False),
    ):
        made, labelled, true, confidence = documents.judged(relation, held_out=held_out)
        assert labelled >= 0.9 * made, "label the new claims in benchmarks/labels/claims.csv"
        assert true >= least
        assert confidence == pytest.approx(true, abs=0.1)
    assert len(documents.disclosed_links() & documents.confident_claims().keys()) >= 75
