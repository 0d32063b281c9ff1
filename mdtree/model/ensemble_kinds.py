"""The kinds of ensemble, by the names that the commands, `compare` and the playground give them."""

from typing import Any

# Where each function is. Like an algorithm, it is imported only when it is used.
ENSEMBLES = {
    "forest": "model.growing_ensembles.forest",
    "adaboost": "model.growing_ensembles.adaboost",
    "boost": "model.growing_ensembles.gradient_boost",
}

# The options of `fit` whose defaults each kind changes.
DEFAULTS: dict[str, dict[str, Any]] = {
    "forest": {"prune": "none", "min_rows": 1},
    "adaboost": {"max_depth": 1},
    "boost": {"max_depth": 3},
}

# The settings that only one kind has, each with that kind.
SETTINGS = {"attributes": "forest", "rate": "boost"}
