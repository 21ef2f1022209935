"""Which story of Girvan-Newman an address asks for."""

from algorithms.parameters import Number, Parameter
from dashboard.stories.methods.girvan_newman.cuts import GirvanNewmanStory
from dashboard.stories.methods.girvan_newman.grain import is_long
from dashboard.stories.methods.girvan_newman.long_run import LongRunStory
from dashboard.stories.methods.girvan_newman.working import BetweennessStory
from dashboard.stories.story import Story, Telling, tells


@tells(
    "girvan-newman",
    Number("how", "Step", "The step whose scores are worked out.", whole=True, unset="none"),
    Parameter("root", "Root", "The node to count paths from.", unset="an end of the edge"),
    Number("edge", "Edge", "The edge whose score is added up.", whole=True, unset="the top one"),
)
def tell(telling: Telling) -> Story:
    if telling.options["how"] is not None and telling.result.steps:
        return BetweennessStory(telling)
    return LongRunStory(telling) if is_long(telling.result.graph) else GirvanNewmanStory(telling)
