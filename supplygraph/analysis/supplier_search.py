"""Ranking the suppliers of a ledger for a phrase, by what they are paid for and by their track record."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from supplygraph.analysis.dealing_table import Array, first_day
from supplygraph.analysis.payments import Payments, starts_of_runs
from supplygraph.domain.paid_for import paid_for
from supplygraph.finding.categories import CategoryIndex
from supplygraph.support.wording import count

CLOSE_FIT = 0.5
"""A category that fits a phrase this well is about the same thing."""
_LEAST_FIT, _LEAST_FIT_WITH_RECORD = 0.35, 0.22
"""A supplier needs a category that fits as well as the first. Ledgers' categories are vague, so for a named buyer the
second is enough for one that is new to it and that several others pay, provided that anybody reaches the first."""
_LEAST_SHARE_IF_KNOWN = 0.65
"""A buyer knows what its own suppliers do, so one is listed only if it fits nearly as well as the best."""
_QUOTED, _NEARLY_AS_WELL = 3, 0.85
_SHARPNESS = 8
"""Where categories are weighted by their fit, the weight falls by a factor of e for each eighth of it."""

# These weigh the parts of the score, which is roughly the log odds that the buyer will begin to pay a supplier.
_BEST_FIT, _BEST_FIT_SQUARED, _USUAL_FIT, _MONTHS = 2.0, 5.0, 2.0, 0.2
_BUYERS, _IDLE_MONTHS, _SIMILAR_BUYERS, _SAME_ACCOUNTS = 1.4, 0.15, 1.1, 0.5
_WITHOUT_BUYER = 0.4
"""With no buyer the question is who does this rather than who will be hired, so track record counts for less."""


class PaidSupplier(NamedTuple):
    row: int
    """This is the supplier's number in `Payments`."""
    fit: float
    """This is how well its nearest category fits the phrase, from 0 to 1."""
    quote: str


class SupplierSearch:
    def __init__(self, payments: Payments, index: CategoryIndex) -> None:
        self.payments, self._index, size = payments, index, len(payments.ids)
        seller, category, months = payments.regularity()
        self._months = sparse.csr_array((months, (seller, category)), shape=(size, len(payments.categories)))
        self._pays = _marks(payments.buyer, payments.seller, (size, size))
        self._buyers, self._suppliers = self._pays.sum(axis=0), self._pays.sum(axis=1)
        # An account is one buyer's category. Each buyer names its own, so suppliers are what links those of two.
        accounts, account = np.unique(
            payments.buyer * len(payments.categories) + payments.category, return_inverse=True
        )
        self._account_buyer, self._account_category = np.divmod(accounts, max(len(payments.categories), 1))
        self._paid_from = _marks(account, payments.seller, (len(accounts), size))
        self._in_order_of_id = np.argsort(sorted(range(size), key=payments.ids.__getitem__))
        last = np.full(size, -1)
        np.maximum.at(last, payments.seller, payments.month)
        self._idle = np.where(last < 0, 0, last.max(initial=0) - last)

    def find(
        self, phrase: str, allowed: Array, top: int, buyer: int | None = None, least_fit: float = 0.0
    ) -> list[PaidSupplier]:
        """Return the best of the `allowed` suppliers, in order."""
        fits, months = self._index.fits(phrase), self._months
        best, sellers = np.zeros(len(allowed)), np.flatnonzero(np.diff(months.indptr))
        best[sellers] = np.maximum.reduceat(fits[months.indices], months.indptr[sellers])
        if best.max() < _LEAST_FIT:
            return []
        usual = months @ fits / months.sum(axis=1).clip(1)
        months_paid = (months @ np.exp(_SHARPNESS * fits) / np.exp(_SHARPNESS * best)).clip(1)
        scores = _BEST_FIT * best + _BEST_FIT_SQUARED * best**2 + _USUAL_FIT * usual + _MONTHS * np.log(months_paid)
        record = _BUYERS * np.log(self._buyers.clip(1)) - _IDLE_MONTHS * np.log1p(self._idle)
        if buyer is None:
            scores += _WITHOUT_BUYER * record
        else:
            scores += record + _SIMILAR_BUYERS * self._by_similar_buyers(buyer)
            scores += _SAME_ACCOUNTS * self._by_accounts(buyer, fits)
        rows = np.flatnonzero(allowed & (best >= np.maximum(self._fit_needed(buyer, best.max()), least_fit)))
        chosen = rows[np.lexsort((self._in_order_of_id[rows], -scores[rows].round(6)))[:top]].tolist()
        return [PaidSupplier(row, float(best[row]), self.quote(row, fits)) for row in chosen]

    def quote(self, seller: int, fits: Array) -> str:
        """Name the seller's categories that fit best, and say how many have paid it for those, and when."""
        payments = self.payments
        rows = slice(*np.searchsorted(payments.seller, [seller, seller + 1]))
        category, month, buyer = payments.category[rows], payments.month[rows], payments.buyer[rows]
        every = category[starts_of_runs(category)]
        near = every[fits[every] >= _NEARLY_AS_WELL * fits[every].max()]
        quoted = near[np.argsort(-fits[near], kind="stable")[:_QUOTED]]
        matching = (category[:, None] == quoted).any(axis=1)
        facts = [count(len(set(buyer[matching].tolist())), "buyer")]
        if dated := set(month[matching & (month >= 0)].tolist()):
            facts += [count(len(dated), "month"), f"last in {first_day(max(dated)):%Y-%m}"]
        return f"{paid_for(payments.categories[code] for code in quoted.tolist())} ({', '.join(facts)})"

    def _fit_needed(self, buyer: int | None, best_of_all: float) -> Array:
        if buyer is None:
            return np.array(_LEAST_FIT)
        if_new = np.where(self._buyers > 1, _LEAST_FIT_WITH_RECORD, _LEAST_FIT)
        return np.where(self._paid_by(buyer), max(_LEAST_FIT, _LEAST_SHARE_IF_KNOWN * best_of_all), if_new)

    def _paid_by(self, buyer: int) -> Array:
        return np.asarray(self._pays[[buyer]].toarray().ravel())

    def _by_similar_buyers(self, buyer: int) -> Array:
        """Rate each seller by how many of their suppliers its other buyers share with this one."""
        shared = self._pays @ self._paid_by(buyer) / (self._suppliers + 10)
        shared[buyer] = 0
        shared[buyer] = shared.max()  # its present suppliers are neither buried nor put ahead of a better fit
        return np.asarray(np.log(0.01 + shared @ self._pays / self._buyers.clip(1)))

    def _by_accounts(self, buyer: int, fits: Array) -> Array:
        """Rate each seller by whether it is paid from the same accounts as those whom the buyer pays for this."""
        paid_from, of_buyer = self._paid_from, self._account_buyer == buyer
        weights = np.exp(_SHARPNESS * (fits[self._account_category[of_buyer]] - 1))
        cells, incumbent = paid_from[np.flatnonzero(of_buyer)].tocoo(), np.zeros(paid_from.shape[1])
        np.maximum.at(incumbent, cells.col, weights[cells.row])
        rate = np.where(of_buyer, 0, paid_from @ incumbent / (paid_from.sum(axis=1) + 3))
        by_others = rate / max(rate.max(), 1e-9) @ paid_from / (~of_buyer @ paid_from).clip(1)
        return np.asarray(np.log(0.02 + np.maximum(by_others, incumbent)))


def _marks(rows: Array, columns: Array, shape: tuple[int, int]) -> sparse.csr_array:
    """Return a matrix with a 1 in each of these cells, however often it is named."""
    matrix = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)
    matrix.data[:] = 1
    return matrix
