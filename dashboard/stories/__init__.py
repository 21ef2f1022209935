"""Stories turn a method's recorded steps into scenes: what is drawn and what is said."""

import importlib
import pkgutil

from dashboard.stories import methods
from dashboard.stories.story import TELLERS

for _module in pkgutil.walk_packages(methods.__path__, f"{methods.__name__}."):
    importlib.import_module(_module.name)

__all__ = ["TELLERS"]
