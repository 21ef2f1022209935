"""What the reports share that run the method many times over."""

from algorithms.declaration import ASK_FIRST_SECONDS
from algorithms.parameters import Flag
from algorithms.words import duration
from dashboard.reports.report import Report
from dashboard.stories.scene import Action, Section

WAIT = Flag("wait", "Wait", "Go ahead even if that takes minutes.", default=False)


def asks_first(report: Report, title: str, seconds: float) -> bool:
    """If the work would take minutes, make the report say so and offer the ways on."""
    if seconds <= ASK_FIRST_SECONDS or report.options["wait"]:
        return False
    ways = [Action("Run anyway", {"wait": "true"})]
    if report.method.name != "louvain":
        ways.insert(0, Action("Use Louvain", {"method": "louvain"}))
    text = (
        f"This runs {report.method.title} many times, which here would take about "
        f"{duration(seconds)}."
    )
    report.sections = [Section(title, text, verdict=True, actions=ways)]
    return True
