"""Every declared method, found by importing the modules under `algorithms.methods`."""

import importlib
import pkgutil

from algorithms import methods
from algorithms.declaration import DECLARED, FAMILIES

for _module in pkgutil.walk_packages(methods.__path__, f"{methods.__name__}."):
    importlib.import_module(_module.name)

METHODS = dict(sorted(DECLARED.items(), key=lambda each: (FAMILIES.index(each[1].family), each[0])))
"""Each method's declaration under its name with hyphens, in the order of the families."""
