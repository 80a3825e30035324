"""A search that goes on from an earlier one finds what a new search would, with less work."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from supplygraph.scoring.arrays import unit, unit_rows
from supplygraph.scoring.neighbours import Neighbours
from supplygraph.scoring.search import SparsePool

SIZE, COUNT = 300, 5


def meanings(generator):
    vectors = unit(generator.normal(size=(SIZE, 8)))
    vectors[::50], vectors[1::25] = 0, vectors[2]  # no description, and one that several share
    return vectors


def words(generator):
    counts = generator.integers(1, 4, (SIZE, 120)) * (generator.random((SIZE, 120)) < 0.05)
    return unit_rows(sparse.csr_array(counts.astype(np.float32)))


@pytest.mark.parametrize("describe", [meanings, words])
@given(seed=st.integers(0, 999))
def test_after_companies_and_members_come_and_go(describe, seed):
    generator = np.random.default_rng(seed)
    vectors, members = describe(generator), generator.random(SIZE) < 0.7
    found = None
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SparsePool, "_COLUMNS", 4)
        patch.setattr(SparsePool, "_MEMBERS", 8)
        for _ in range(3):
            members = members ^ np.isin(np.arange(SIZE), generator.integers(SIZE, size=2))
            present = np.delete(np.arange(SIZE), generator.integers(SIZE, size=2))
            rows = np.arange(len(present))
            fresh, resumed = (Neighbours(vectors[present], members[present], COUNT, bulk=True) for _ in range(2))
            if found:
                resumed.resume(*found, present)
                assert np.mean(resumed.unsaved()["length"] >= 0) > 0.25
                asked = Neighbours(vectors[present], members[present], COUNT)  # which checks lists as they are needed
                asked.resume(*found, present)
                for some in (rows[::7], rows):
                    np.testing.assert_equal(tuple(asked.of(some)), tuple(fresh.of(some)))
            np.testing.assert_equal(tuple(resumed.of(rows)), tuple(fresh.of(rows)))
            found = resumed.unsaved(), present
