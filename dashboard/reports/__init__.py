"""Reports answer questions about a finished run, in the panel beside its graph."""

import importlib
import pkgutil

from dashboard.reports.report import REPORTS

for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    importlib.import_module(_module.name)

__all__ = ["REPORTS"]
