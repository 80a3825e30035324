from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from supplygraph.scoring.arrays import Pairs, best, stacked_blocks
from supplygraph.scoring.lir import dependence, span_length
from supplygraph.scoring.number_sets import Numbers


@given(st.lists(st.sets(st.integers(0, 60), max_size=20), max_size=25))
def test_numbers_tell_which_are_new_as_a_set_would(batches):
    numbers, seen = Numbers(), set()
    for batch in batches:
        assert numbers.add(np.array(sorted(batch), np.int64)).tolist() == sorted(batch - seen)
        seen |= batch


@pytest.mark.parametrize("size", [0, 5, 8192, 20_000])
def test_a_table_made_in_blocks_is_the_one_made_at_once(size):
    table, rows = np.random.default_rng(0).integers(0, 3, (size, 4)), np.arange(size)[::-1]
    assert np.array_equal(stacked_blocks(rows, lambda some: table[some]), table[rows])
    assert np.array_equal(stacked_blocks(rows, lambda some: sparse.csr_array(table[some])).toarray(), table[rows])


@given(seed=st.integers(0, 999), columns=st.integers(1, 3000), count=st.integers(0, 40))
def test_best_is_a_stable_sort_of_the_finite_cells(seed, columns, count):
    generator = np.random.default_rng(seed)
    table = generator.integers(0, 50, (3, columns)).astype(np.float32)
    table[generator.random(table.shape) < [[0.0], [0.5], [0.999]]] = -np.inf
    found = best(table, count)
    for row, line in enumerate(table):
        expected = [column for column in np.argsort(-line, kind="stable") if np.isfinite(line[column])]
        assert found.to[found.at == row].tolist() == expected[: count or None]


@given(seed=st.integers(0, 999), partners=st.integers(1, 13))
def test_lir_is_the_mean_absolute_determinant_of_the_blocks(seed, partners):
    generator = np.random.default_rng(seed)
    profile, candidates, size = generator.normal(size=(partners, 14)), generator.normal(size=(4, 14)), partners + 1
    rates = [
        np.mean([abs(np.linalg.det(np.vstack([profile, c])[:, s : s + size])) for s in range(0, 15 - size, size)])
        for c in candidates
    ]
    assert np.exp(-dependence(profile, candidates)) == pytest.approx(rates)


def test_lir_does_not_underflow_on_a_long_profile():
    vectors = np.random.default_rng(0).normal(size=(390, 384)) / 200
    assert len(set(dependence(vectors[:383], vectors[383:]))) == 7


def test_span_length_is_the_projection():
    profile = np.array([[1.0, 0, 0], [1, 1, 0], [2, 1, 0]])
    assert span_length(profile, np.array([[0.6, 0, 0.8], [0, 0, 1], [0, 1, 0]])) == pytest.approx([0.6, 0, 1])


@given(seed=st.integers(0, 999), size=st.integers(0, 400), rows=st.sampled_from([1, 7, 2**40]), count=st.integers(0, 9))
def test_top_orders_by_row_value_and_column(seed, size, rows, count):
    generator = np.random.default_rng(seed)
    values = generator.choice([-np.inf, -2.5, -1e-60, -0.0, 0.0, 0.3, 0.3 + 1e-12, 0.3001, 7, np.inf], size)
    cells = Pairs(generator.choice(generator.integers(rows, size=5), size), generator.permutation(size), values)
    ordered = sorted(zip(cells.at, -cells.value, cells.to, strict=True))
    expected = [to for _, row in groupby(ordered, lambda cell: cell[0]) for *_, to in list(row)[: count or None]]
    assert cells.top(count).to.tolist() == expected
