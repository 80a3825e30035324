"""The signals. Each file has one: its name, priors, values, candidates, routes and reason."""

from supplygraph.scoring.evidence.signals.base import Signal
from supplygraph.scoring.evidence.signals.clientele import ClienteleSignal
from supplygraph.scoring.evidence.signals.columns import ColumnsSignal
from supplygraph.scoring.evidence.signals.industries import IndustriesSignal
from supplygraph.scoring.evidence.signals.likeness import LikenessSignal
from supplygraph.scoring.evidence.signals.markets import MarketsSignal
from supplygraph.scoring.evidence.signals.names import NamesSignal
from supplygraph.scoring.evidence.signals.objections import ObjectionsSignal
from supplygraph.scoring.evidence.signals.rivalry import RivalrySignal
from supplygraph.scoring.evidence.signals.routes import RoutesSignal, WordRoutesSignal
from supplygraph.scoring.evidence.signals.routes_nearby import RoutesNearbySignal
from supplygraph.scoring.evidence.signals.shared_partners import SharedPartnersSignal
from supplygraph.scoring.evidence.signals.shared_words import SharedWordsSignal
from supplygraph.scoring.evidence.signals.size import SizeSignal
from supplygraph.scoring.evidence.signals.track_record import TrackRecordSignal

KINDS: tuple[type[Signal], ...] = (
    RoutesSignal,
    WordRoutesSignal,
    RoutesNearbySignal,
    SharedPartnersSignal,
    ClienteleSignal,
    LikenessSignal,
    SharedWordsSignal,
    RivalrySignal,
    TrackRecordSignal,
    ColumnsSignal,
    NamesSignal,
    IndustriesSignal,
    MarketsSignal,
    SizeSignal,
    ObjectionsSignal,
)
SIGNALS = tuple(kind.name for kind in KINDS)
