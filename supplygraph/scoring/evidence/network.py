"""The known edges as `evidence` sees them for one relation."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from supplygraph.domain.relations import Relation
from supplygraph.scoring.arrays import Pairs, Sparse, follow
from supplygraph.scoring.base import Task
from supplygraph.scoring.catalogue import Queries
from supplygraph.scoring.labels import degrees, without_self_links


class Network:
    def __init__(self, task: Task) -> None:
        labels, relation = task.labels, task.relation
        both_ways = task.inverses is not False
        self.partners = without_self_links(labels.positives(relation, both_ways))
        self.listed = without_self_links(labels.listed(relation, task.inverses))
        self.inverse = self.partners - self.listed
        self.rejections = labels.negatives(relation, both_ways)
        self.listed_votes, self.inverse_votes, self.partner_votes = map(
            _diluted, (self.listed, self.inverse, self.partners)
        )

        nobody = sparse.csr_array(self.partners.shape, dtype=np.float32)
        trade = relation is not Relation.COMPETITORS
        other_way = labels.claims(relation.inverse) if trade else nobody
        self.competitors = labels.claims(Relation.COMPETITORS) if trade else nobody

        # Each company has the same say in who is popular, however many partners it lists.
        lengths = degrees(self.listed)
        say = self.listed.nnz / max(np.count_nonzero(lengths), 1) / np.maximum(lengths, 1)
        self.track_record = np.log1p(say @ self.listed).astype(np.float32)
        # Having any record at all lifts many targets evenly, where its size would make hubs of a few.
        self.named_before = (self.track_record > 0).astype(np.float32)
        named = sum((labels.listed(other, task.inverses).sum(axis=0) for other in Relation), np.zeros(labels.size))
        self.connections = np.log1p(named).astype(np.float32)
        self.in_network = (named > 0).astype(np.float32)

        # A company's dealings, each weighted by how rare the partner is, for finding who shares partners.
        dealings = sparse.hstack([self.partners, other_way], format="csr")
        dealings.data = dealings.data / np.sqrt(np.bincount(dealings.indices)[dealings.indices], dtype=np.float32)
        norms = np.sqrt(dealings.multiply(dealings).sum(axis=1))
        dealings.data /= np.repeat(norms, degrees(dealings))
        self.dealings, self.dealers = dealings, dealings.T.tocsr()


def _diluted(edges: Sparse) -> Sparse:
    """A company that lists many partners says less about each."""
    votes = edges.copy()
    votes.data = votes.data / np.sqrt(np.repeat(degrees(edges), degrees(edges)), dtype=np.float32)
    return votes


def own_rows(matrix: Sparse, queries: Queries) -> Sparse:
    """The queries' rows of a matrix; empty for a text."""
    members = queries.members
    found = follow(matrix, queries.rows[members])
    return Pairs(members[found.at], found.to, found.value).matrix((len(queries), matrix.shape[1]))
