"""The short cuts that every algorithm gets, including one that a user writes."""

from functools import cached_property
from importlib import import_module
from typing import Any, TypeVar

from mdtree.algorithms.algorithm import Algorithm
from mdtree.algorithms.id3 import ID3
from mdtree.shortcuts.judge import FastJudge

Learner = TypeVar("Learner", bound=Algorithm)


class FastAlgorithm(Algorithm):
    """An algorithm with a faster judge. The other fast algorithms are subclasses of this."""

    built_in: type[Algorithm]  # the class of ours that the algorithm is, or is a subclass of
    is_built_in = True  # False for a user's subclass, which may change or rank the candidates
    stands_in_for: tuple[str, ...] = ()  # the methods that a short cut skips, without replacing
    winner_only = False  # True if nobody will look at the candidates that lose

    @cached_property
    def judge(self) -> FastJudge:
        return FastJudge(self.criterion, self.min_rows)

    @cached_property
    def id3(self) -> Any:
        """ID3 with its own short cuts, for the algorithms that fall back on it."""
        return self.fast_version_of(ID3)

    def fast_version_of(self, built_in: type[Algorithm]) -> Algorithm:
        """Another algorithm with its short cuts, which scores tests in the same way as this one."""
        plain = built_in(criterion=self.criterion, min_rows=self.min_rows)
        return with_shortcuts(plain, built_in, self.winner_only)


def with_shortcuts(algorithm: Learner, built_in: type[Algorithm], winner_only: bool) -> Learner:
    """A copy of an algorithm that uses the short cuts of `built_in`, which is its class or a base.

    The methods that a user wrote come first, so they always run. If one of them replaces a method
    that a short cut also replaces, we cannot know that the short cut is safe, and we use none. The
    exception is `candidates`: our own version of it takes care to suit a subclass.
    """
    own, name = type(algorithm), built_in.__name__
    fast = getattr(import_module(f"mdtree.shortcuts.{name.lower()}"), f"Fast{name}")
    is_built_in = own is built_in
    fast_classes = [kind for kind in fast.__mro__ if issubclass(kind, FastAlgorithm)]
    for method in [*fast.stands_in_for, *(name for kind in fast_classes for name in vars(kind))]:
        is_replaced = getattr(own, method, None) is not getattr(built_in, method, None)
        if is_replaced and method != "candidates" and not method.startswith("__"):
            return algorithm
    # Make a class that inherits from both, and an object of it with the algorithm's options.
    bases = (fast,) if is_built_in else (own, fast)
    combined = type(own.__name__, bases, {"built_in": built_in, "is_built_in": is_built_in})
    copy: Learner = object.__new__(combined)
    options = {key: value for key, value in vars(algorithm).items() if key not in ("judge", "id3")}
    vars(copy).update(options, winner_only=winner_only and is_built_in)
    return copy
