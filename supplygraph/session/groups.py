"""The groups that are known."""

from supplygraph.analysis.groups import Groups
from supplygraph.graph import known
from supplygraph.session.session import Session


def known_groups(session: Session) -> Groups:
    """This needs no snapshot, so `spend` need not wait for one."""
    return session.kept("groups", lambda _: Groups(known.ownership(session.graph())))
