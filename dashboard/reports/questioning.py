"""What the reports share that run the method many times over."""

from algorithms.parameters import Flag
from dashboard.reports.report import Report
from dashboard.stories.scene import Action, Section

ASK_FIRST_SECONDS = 60
WAIT = Flag("wait", "Wait", "Go ahead even if that takes minutes.", default=False)


def asks_first(report: Report, title: str, seconds: float) -> bool:
    """If the work would take minutes, make the report say so and offer the ways on."""
    if seconds <= ASK_FIRST_SECONDS or report.options["wait"]:
        return False
    ways = [Action("Run anyway", {"wait": "true"})]
    if report.method.name != "louvain":
        ways.insert(0, Action("Use Louvain", {"method": "louvain"}))
    minutes = round(seconds / 60)
    text = f"This runs {report.method.title} many times, which on this graph would take about " + (
        f"{minutes:,} minutes." if minutes > 1 else "a minute."
    )
    report.sections = [Section(title, text, verdict=True, actions=ways)]
    return True
