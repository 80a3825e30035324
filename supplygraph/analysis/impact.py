"""How an outage spreads along known links of supply."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from supplygraph.analysis.links import SupplyNetwork


class Loss(NamedTuple):
    """What an outage puts at risk for one company."""

    path: tuple[str, ...]
    """This is a shortest way from a company that is out. Of several, it is the one that carries most of the risk."""
    through: dict[str, float]
    """This has the amount at risk with each priced supplier whose own share is known. If it is empty, so is all."""
    share: float | None


def spread(out: Collection[str], network: SupplyNetwork, tiers: int) -> dict[str, Loss]:
    """Return the loss of every company that is at most `tiers` steps from the outage.

    A company that is out has the share 1. In each round, any other has at risk the sum over its priced suppliers of
    amount times share, and its share is that over its purchases. A fixed number of rounds also settles cycles.
    """
    stopped = dict.fromkeys(out, 1.0)
    paths: dict[str, tuple[str, ...]] = {id_: (id_,) for id_ in out}
    shares, frontier = stopped, set(out)
    through: dict[str, dict[str, float]] = {}
    for _ in range(tiers):
        reached = {buyer for seller in frontier for buyer in network.dependants(seller)} - paths.keys()
        network.prepare(reached)
        through = {
            buyer: {
                link.far: link.weight * shares[link.far]
                for link in network.links(buyer)
                if link.amount is not None and link.far in shares
            }
            for buyer in (paths.keys() | reached) - stopped.keys()
        }
        for buyer in reached:
            sellers = (link.far for link in network.links(buyer) if link.far in frontier)
            paths[buyer] = (*paths[max(sellers, key=lambda seller: through[buyer].get(seller, -1))], buyer)
        frontier = reached
        shares = stopped | {
            buyer: min(sum(parts.values()) / (network.whole(buyer) or 1), 1)
            for buyer, parts in through.items()
            if parts
        }
    return {buyer: Loss(paths[buyer], parts, shares.get(buyer)) for buyer, parts in through.items()}


def reaching(
    company: str, out: Collection[str], losses: Mapping[str, Loss], network: SupplyNetwork, tiers: int
) -> set[str]:
    """Return the companies on some way of at most `tiers` steps from the outage to this one."""
    tier = dict.fromkeys(out, 0) | {id_: len(loss.path) - 1 for id_, loss in losses.items()}
    found = frontier = {company} & losses.keys()
    for steps in range(1, tiers + 1):
        sellers = {link.far for buyer in frontier if buyer in losses for link in network.links(buyer)}
        frontier = {seller for seller in sellers - found if tier.get(seller, tiers) + steps <= tiers}
        found = found | frontier
    return found
