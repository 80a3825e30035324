"""The signals. Each file has one: its name, priors, values, candidates, routes and reason."""

from supplygraph.scoring.evidence.signals.base import Signal
from supplygraph.scoring.evidence.signals.clientele import Clientele
from supplygraph.scoring.evidence.signals.columns import Columns
from supplygraph.scoring.evidence.signals.industries import Industries
from supplygraph.scoring.evidence.signals.likeness import Likeness
from supplygraph.scoring.evidence.signals.names import Names
from supplygraph.scoring.evidence.signals.objections import Objections
from supplygraph.scoring.evidence.signals.rivalry import Rivalry
from supplygraph.scoring.evidence.signals.routes import Routes, WordRoutes
from supplygraph.scoring.evidence.signals.routes_nearby import RoutesNearby
from supplygraph.scoring.evidence.signals.shared_partners import SharedPartners
from supplygraph.scoring.evidence.signals.shared_words import SharedWords
from supplygraph.scoring.evidence.signals.track_record import TrackRecord

KINDS: tuple[type[Signal], ...] = (
    Routes,
    WordRoutes,
    RoutesNearby,
    SharedPartners,
    Clientele,
    Likeness,
    SharedWords,
    Rivalry,
    TrackRecord,
    Columns,
    Names,
    Industries,
    Objections,
)
SIGNALS = tuple(kind.name for kind in KINDS)
