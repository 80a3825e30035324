"""One description names the other company's trade as its market, or speaks of what the other sells."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from supplygraph.domain.relations import Relation
from supplygraph.domain.roles import roles
from supplygraph.domain.values import Company
from supplygraph.industries.placement import first_sentence, label
from supplygraph.industries.tables import tables
from supplygraph.industries.terms import named_industries
from supplygraph.matching.nameless import without_name
from supplygraph.scoring.arrays import Array, Pairs, Sparse, entries, row_entries, scaled, sparse_dots, top_entries
from supplygraph.scoring.evidence.context import ClaimPairs, CompanyBatch, PairEnd
from supplygraph.scoring.evidence.signals.base import Prior, Signal, Term, Weight
from supplygraph.scoring.evidence.signals.industries import industries_of, largest_members
from supplygraph.scoring.evidence.signals.shared_words import shared_terms

_MARKETS, _SELLERS = 6, 30
_PRIORS = {
    "sells to the trade": Prior(0.6, 0, 0.3),
    "names the trade": Prior(1.5, 0, 0.4),
    "sells to such": Prior(1.8, 0, 0.5),
    "sells what is used": Prior(1.8, 0, 0.5),
}


class MarketsSignal(Signal):
    name = theme = "markets"
    enough = 0.4

    def _clauses(self, batch: CompanyBatch) -> list[Sparse]:
        """Return the trades named as customers, all other trades named, the words on customers, and those on goods."""
        space, industries = self.context.space, len(tables().codes)

        def describe(companies: Sequence[Company], _: Array) -> Sparse:
            texts = list(map(without_name, companies))
            customers = [roles(text).sells_to for text in texts]
            goods = [f"{label(company)} {first_sentence(company)}" for company in companies]
            named = map(_shared_out, map(named_industries, (customers, texts)))
            return sparse.hstack([*named, space.words_of(customers), space.words_of(goods)], format="csr")

        def split() -> list[Sparse]:
            table = batch.described_by_columns(self.name, describe, space.version)
            middle = industries + table.shape[1] // 2
            customers, named = table[:, :industries], table[:, industries : 2 * industries]
            # To name one's own trade says nothing of one's market.
            others = (named - named.multiply(industries_of(batch))).tocsr()
            return [customers, others, table[:, 2 * industries : middle], table[:, middle:]]

        return batch.cached(self.name, split)

    def terms(self, claims: ClaimPairs) -> Iterator[Term]:
        if claims.asked.batch.relation.symmetric:
            return
        seller, buyer = claims.seller_and_buyer()
        *trades, customers, goods = self._clauses(seller.batch)
        guess = row_entries(industries_of(buyer.batch), buyer.at)
        values = [
            np.bincount(guess.at, entries(named, seller.at[guess.at], guess.to) * guess.value, len(claims))
            for named in trades
        ]
        values += [_dots(claims, seller, words, buyer.batch.words) for words in (customers, goods)]
        for (name, prior), value in zip(_PRIORS.items(), values, strict=True):
            yield Term(name, prior, np.sqrt(value.clip(0)))

    def candidates(self, asked: CompanyBatch) -> Iterator[Pairs]:
        """Propose the largest companies in the trades that a seller names, or the sellers that name a buyer's trade."""
        if asked.relation is Relation.CUSTOMERS:
            top, members = top_entries(self._named(asked), _MARKETS), largest_members(self.context)
        elif asked.relation is Relation.SUPPLIERS:
            top, members = (
                top_entries(industries_of(asked), 2),
                self.context.kept_with_catalogue("sellers to", self._sellers_to),
            )
        else:
            return
        found = row_entries(members, top.to)
        yield found._replace(at=top.at[found.at])

    def _named(self, batch: CompanyBatch) -> Sparse:
        customers, others, *_ = self._clauses(batch)
        return customers + others

    def _sellers_to(self) -> Sparse:
        """Return the allowed companies that name each industry most clearly, as [industry, company]."""
        every = scaled(self._named(self.context.everyone(Relation.CUSTOMERS)), self.context.allowed).T.tocsr()
        top = top_entries(every, _SELLERS)
        return top.where(top.value > 0).matrix(every.shape)

    def reasons(self, claims: ClaimPairs, weight: Weight) -> list[str]:
        seller, buyer = claims.seller_and_buyer()
        *_, customers, goods = self._clauses(seller.batch)
        parts = np.array([term.values * weight(term) for term in self.terms(claims)])
        guess = row_entries(industries_of(buyer.batch), buyer.at)
        named = guess._replace(value=entries(self._named(seller.batch), seller.at[guess.at], guess.to) * guess.value)
        top, words = named.top(1), buyer.batch.words[buyer.at]
        trades = dict(zip(top.at.tolist(), top.to.tolist(), strict=True))
        served, sold = (shared_terms(self.context.space, own[seller.at], words) for own in (customers, goods))
        sellers, buyers, found = self.subjects(claims, seller), self.subjects(claims, buyer), []
        for pair, (as_customers, anywhere, such, used) in enumerate(parts.T.tolist()):
            options = [(0.0, "")]
            if as_customers + anywhere > 0:
                where = "among its markets" if as_customers else "in its description"
                trade = tables().names[trades[pair]].lower()
                options += [(as_customers + anywhere, f"names {buyers[pair]}'s trade ({trade}) {where}")]
            if served[pair]:
                options += [(such, f"says that it sells to buyers like {buyers[pair]} ({', '.join(served[pair])})")]
            if sold[pair]:
                options += [(used, f"sells things that {buyers[pair]} works with ({', '.join(sold[pair])})")]
            found.append(f"{sellers[pair]} {text}" if (text := max(options)[1]) else "")
        return found


def _shared_out(named: Sparse) -> Sparse:
    """Discount each trade by the number that are named, as a long list says less about each."""
    return scaled(named, named.sum(axis=1).clip(1) ** -0.5)


def _dots(claims: ClaimPairs, seller: PairEnd, of_sellers: Sparse, of_buyers: Sparse) -> Array:
    of_asker, of_target = (of_sellers, of_buyers) if seller is claims.asked else (of_buyers, of_sellers)
    return sparse_dots(of_asker, claims.asked.at, of_target, claims.target.at)
