"""How an outage spreads along known lines of supply."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from supplygraph.analysis.lines import Basket


class Hit(NamedTuple):
    path: tuple[str, ...]
    """From a company that is out, by a shortest way. Of several, that which carries most of the risk."""
    share: float


def spread(out: Collection[str], baskets: Mapping[str, Basket], tiers: int) -> dict[str, Hit]:
    """Each round, a company's share at risk becomes the mean of its suppliers'. So many rounds also settle cycles."""
    customers: dict[str, list[tuple[str, float]]] = defaultdict(list)
    for buyer, basket in baskets.items():
        for seller, weight in basket.shares.items() if buyer not in out else ():
            customers[seller].append((buyer, weight))
    shares = dict.fromkeys(sorted(out), 1.0)
    paths: dict[str, tuple[str, ...]] = {id_: (id_,) for id_ in out}
    for _ in range(tiers):
        following: dict[str, float] = defaultdict(float)
        through: dict[str, tuple[float, str]] = {}
        for seller, share in shares.items():
            for buyer, weight in customers[seller]:
                following[buyer] += weight * share
                if buyer not in paths:
                    through[buyer] = min(through.get(buyer, (1, "")), (-weight * share, seller))
        paths |= {buyer: (*paths[seller], buyer) for buyer, (_, seller) in through.items()}
        shares = dict.fromkeys(sorted(out), 1.0) | following
    return {id_: Hit(path, min(shares[id_], 1)) for id_, path in paths.items() if id_ not in out}


def reaching(
    company: str, out: Collection[str], hits: Mapping[str, Hit], baskets: Mapping[str, Basket], tiers: int
) -> set[str]:
    """The companies on some way of at most `tiers` steps from the outage to this one."""
    tier = dict.fromkeys(out, 0) | {id_: len(hit.path) - 1 for id_, hit in hits.items()}
    found = frontier = {company} & hits.keys()
    for steps in range(1, tiers + 1):
        sellers = {seller for buyer in frontier if buyer in hits for seller in baskets[buyer].shares}
        frontier = {seller for seller in sellers - found if tier.get(seller, tiers) + steps <= tiers}
        found = found | frontier
    return found
