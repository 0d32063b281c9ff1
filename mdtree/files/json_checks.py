"""Taking values out of a saved tree's JSON, and checking the kind of each."""

import sys
from collections.abc import Sequence
from typing import Any

from mdtree.errors import MdtreeError


def entry(record: dict[str, Any], key: str, *kinds: type) -> Any:
    """Return a record's value for a key, which must be of one of these kinds."""
    require(is_of_kind(record.get(key), kinds), f"{key!r} is missing or of the wrong kind")
    return record[key]


def entries(record: dict[str, Any], key: str, *kinds: type) -> tuple[Any, ...]:
    """Return a record's list for a key, whose items must be of these kinds."""
    items = tuple(entry(record, key, list))
    require(all(is_of_kind(item, kinds) for item in items), f"{key!r} holds the wrong kind of item")
    return items


def is_of_kind(value: Any, kinds: Sequence[type]) -> bool:
    """Return whether a value has one of these types. NaN and the infinities have none."""
    return type(value) in kinds and (
        type(value) not in (int, float) or abs(value) <= sys.float_info.max
    )


def all_differ(items: Sequence[Any]) -> bool:
    return len(set(items)) == len(items)


def require(condition: object, problem: str) -> None:
    if not condition:
        raise MdtreeError(problem)
