"""This guesses a company's industry from its code, or else from its industry column and first sentence."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from supplygraph.domain.paid_for import categories_in
from supplygraph.domain.prose import sentences, stems
from supplygraph.domain.roles import roles
from supplygraph.domain.values import Company
from supplygraph.industries.codes import Spread, naics_spread, sic_spread
from supplygraph.industries.tables import Array, tables
from supplygraph.industries.terms import named_industries
from supplygraph.support.context import check_cancelled

GUESSES = 4
_NAICS_COLUMN = re.compile(r"(primary)?(naics|bea)(20\d\d)?(code)?")
_SIC_COLUMN = re.compile(r"(primary|us)*sic(1987)?(code)?")
_LABEL_COLUMN = re.compile(
    r"(primary|gics|sub|business)*(industry|category|activity|trade)(name|group)?|(naics|sic)(title|description)"
)
_LABEL, _SENTENCE, _MEANING, _ROLE, _SIZE, _TEMPERATURE = 0.45, 0.7, 1.0, 0.15, 0.5, 0.06
_LABEL_TERM, _SENTENCE_TERM, _LATER, _TERMS_ALONE = 0.2, 0.14, 0.6, 2.5
_LEAST_FIT = 0.25
""""None of these" gets this score, so that a company which fits no industry is placed in none."""

# Makers, wholesalers and shops of one product have the same nouns, and only the verbs tell them apart.
_MAKES = re.compile(r"\b(manufactur|produc(es|er|ing|tion)|mak(es|er|ing)\b|fabricat|assembl|brew|bak(es|ery))", re.I)
_TRADES = re.compile(r"\b(retail|wholesal|distribut(or|ion)|stores?\b|shops?\b|dealer|e-commerce|imports)", re.I)
_OF_ANY_BUSINESS = frozenset(
    stems(
        "designs develops development manufactures manufacturing manufacturer markets marketing sells sale produces "
        "production products distributes distribution supplies operates operating researches research services "
        "solutions systems business worldwide internationally united states north america asia pacific europe "
        "investment holding provision range general specialty diversified integrated technology exports related"
    )
)


class Placement(NamedTuple):
    """Both arrays are [company, guess], likeliest first. A company's chances sum to at most 1."""

    industry: Array
    chance: Array


def place(companies: Sequence[Company], vectors: Array | None) -> Placement:
    """Guess each company's industries. `vectors` must be the default encoder's; without them only words count."""
    industry = np.zeros((len(companies), GUESSES), dtype=np.int16)
    chance = np.zeros(industry.shape, dtype=np.float32)
    for start in range(0, len(companies), 2000):
        check_cancelled()
        part = slice(start, start + 2000)
        industry[part], chance[part] = _likeliest(companies[part], None if vectors is None else vectors[part])
    for row, company in enumerate(companies):
        if (found := by_code(company)) is not None:
            shares = np.array(found.shares[:GUESSES])
            industry[row], chance[row] = np.resize(found.industries, GUESSES), 0
            chance[row, : len(shares)] = shares / shares.sum()
    return Placement(industry, chance)


def chances(companies: Sequence[Company], vectors: Array | None) -> Any:
    """Return the result of `place` as a sparse matrix, [company, industry]."""
    industry, chance = place(companies, vectors)
    rows, guesses = np.nonzero(chance)
    cells = chance[rows, guesses], (rows, industry[rows, guesses].astype(np.int64))
    return sparse.csr_array(cells, shape=(len(companies), len(tables().codes)))


def in_order_of_sector(found: Placement) -> Placement:
    """Reorder the guesses by their sector's total chance, so three in manufacturing outweigh one outside it."""
    sector = np.array([code[0] for code in tables().codes])[found.industry]
    together = np.where(sector[:, :, None] == sector[:, None, :], found.chance[:, None, :], 0).sum(axis=2)
    order = np.argsort(-together, axis=1, kind="stable")
    return Placement(*(np.take_along_axis(table, order, axis=1) for table in found))


def nearest_code(company: Company, vector: Array | None, industry: int) -> str:
    """Return the NAICS code that fits the company best, among those of its industry."""
    (fit,) = _code_fit([label(company)], [first_sentence(company)], None if vector is None else vector[None])
    return tables().naics[int(np.where(tables().covers[:, industry] > 0, fit, -np.inf).argmax())]


def first_sentence(company: Company) -> str:
    """Return what the first sentence says that it sells. Its customers would make an aircraft maker an airline."""
    if company.derived:
        return ", ".join(categories_in(company.description)[:2])
    text = company.description[:1000].removeprefix(company.name).lstrip(" ,.")
    first = next(iter(sentences(text)), "")
    return roles(first).sells or first


def label(company: Company) -> str:
    return ", ".join(value for value in _columns(company, _LABEL_COLUMN) if isinstance(value, str))


def by_code(company: Company) -> Spread | None:
    """Read a NAICS or BEA column, or else a SIC column. The column's name says which a code is."""
    found = chain(map(naics_spread, _codes(company, _NAICS_COLUMN)), map(sic_spread, _codes(company, _SIC_COLUMN)))
    return next(filter(None, found), None)


def _codes(company: Company, pattern: re.Pattern[str]) -> list[str]:
    return [str(code).removesuffix(".0") for code in _columns(company, pattern)]


def _likeliest(companies: Sequence[Company], vectors: Array | None) -> Placement:
    known, labels, firsts = tables(), list(map(label, companies)), list(map(first_sentence, companies))
    fit = _code_fit(labels, firsts, vectors)
    covered, naics = np.nonzero(known.covers.T)
    industries, starts = np.unique(covered, return_index=True)
    fit = np.maximum.reduceat(fit[:, naics], starts, axis=1)
    terms = _LABEL_TERM * named_industries(labels, _LATER) + _SENTENCE_TERM * named_industries(firsts, _LATER)
    fit += terms.toarray()[:, industries] * (_TERMS_ALONE if vectors is None else 1)

    said = [f"{labelled} {first}" for labelled, first in zip(labels, firsts, strict=True)]
    makes, trades = (np.array([bool(verb.search(text)) for text in said]) for verb in (_MAKES, _TRADES))
    sector = np.array([known.codes[industry][:2] for industry in industries])
    fit += _ROLE * np.outer(np.where(makes, 0.75, -0.25), np.isin(sector, ["31", "32", "33"]))
    fit += _ROLE * np.outer(np.where(trades & ~makes, 0.5, -1), np.isin(sector, ["42", "44", "45", "4B"]))
    # Large industries are likelier. A company is never a government.
    size = np.where(known.government[industries], 0, (known.output[industries] / np.median(known.output)) ** _SIZE)
    odds = np.exp((fit - _LEAST_FIT) / _TEMPERATURE) * size
    best = np.argsort(-odds, axis=1, kind="stable")[:, :GUESSES]
    chance = np.take_along_axis(odds, best, axis=1) / (odds.sum(axis=1, keepdims=True) + 10)
    return Placement(industries[best], chance.round(2))


def _code_fit(labels: Sequence[str], firsts: Sequence[str], vectors: Array | None) -> Array:
    fit = _LABEL * _word_fit(labels) + _SENTENCE * _word_fit(firsts)
    return fit * 1.5 if vectors is None else fit + _MEANING * meaning_fit(vectors)


def _word_fit(texts: Sequence[str]) -> Array:
    """Return TF-IDF cosines, as [text, NAICS code]."""
    known = tables()
    found = [
        sorted(known.column_of[stem] for stem in set(stems(text)) - _OF_ANY_BUSINESS if stem in known.column_of)
        for text in texts
    ]
    columns = np.array([column for row in found for column in row], dtype=np.int32)
    starts = np.cumsum([0, *map(len, found)])
    rows = sparse.csr_array((known.rarity[columns], columns, starts), shape=(len(texts), len(known.rarity)))
    lengths = np.sqrt(rows.multiply(rows).sum(axis=1)).clip(1e-9)
    return np.asarray((rows @ known.words).toarray() / lengths[:, None])


def meaning_fit(vectors: Array) -> Array:
    """Return embedding cosines, as [text, NAICS code], in float64 so that no result depends on its batch."""
    known = tables()
    centred = vectors - vectors @ known.boilerplate.T @ known.boilerplate
    return np.asarray(centred @ known.centres.T / np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-9))


def _columns(company: Company, pattern: re.Pattern[str]) -> list[Any]:
    return [value for key, value in company.properties.items() if pattern.fullmatch(re.sub(r"[\W_]", "", key.lower()))]
