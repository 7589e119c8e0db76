"""The game, in plain Python: no Django, clock or random generator."""

import pkgutil
from importlib import import_module

# A module's actions and hooks register themselves, so every module is loaded before any is used.
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
