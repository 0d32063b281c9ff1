"""Taking values out of the JSON of a saved tree. Each is checked, since the file may be damaged."""

import sys
from collections.abc import Sequence
from typing import Any

from mdtree.errors import MdtreeError

Record = dict[str, Any]


def entry(record: Record, key: str, *kinds: type) -> Any:
    """Return a record's value for a key, which must be of one of these kinds."""
    require(is_of_kind(record.get(key), kinds), f"{key!r} is missing or of the wrong kind")
    return record[key]


def entries(record: Record, key: str, *kinds: type) -> tuple[Any, ...]:
    """Return a record's list for a key, whose items must be of these kinds."""
    items = tuple(entry(record, key, list))
    require(all(is_of_kind(item, kinds) for item in items), f"{key!r} holds the wrong kind of item")
    return items


def number_in(record: Record, key: str) -> float:
    """Return a record's number for a key. JSON may have written it with no decimal point."""
    return float(entry(record, key, int, float))


def choice(record: Record, key: str, choices: Sequence[Any]) -> Any:
    """Return a record's value for a key, which must be one of these."""
    require(record.get(key) in choices, f"there is no {key} {record.get(key)!r}")
    return record[key]


def is_of_kind(value: Any, kinds: Sequence[type]) -> bool:
    """Return whether a value has one of these types. NaN and the infinities have none."""
    is_finite = type(value) not in (int, float) or abs(value) <= sys.float_info.max
    return type(value) in kinds and is_finite


def all_differ(items: Sequence[Any]) -> bool:
    return len(set(items)) == len(items)


def require(condition: object, problem: str) -> None:
    if not condition:
        raise MdtreeError(problem)
