"""Picking the best of several, without letting rounding error decide."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from mdtree.maths.tag import equation

Item = TypeVar("Item")

# Numbers this close count as equal. Adding the same terms in another order can change a sum by
# about 1e-16, and that must not decide which test wins.
TOLERANCE = 1e-10


@equation("4.11", "4.17", "5.8")
def highest(items: Sequence[Item], score: Callable[[Item], float]) -> list[Item]:
    """The items that share the top score, in the order given: arg max gain.

    The thesis picks the best line for a pair of attributes (4.11), and then the best pair (4.17
    and 5.8), just as ID3 picks the best attribute:

    >>> gains = {"Outlook": 0.2467, "Temperature": 0.0292, "Humidity": 0.1518, "Windy": 0.0481}
    >>> highest(list(gains), gains.get)
    ['Outlook']
    >>> highest([0.3, 0.1 + 0.2, 0.2], float)
    [0.3, 0.30000000000000004]
    """
    scores = [score(item) for item in items]
    top = max(scores, default=0.0)
    enough = top - TOLERANCE * max(1, abs(top))
    return [item for item, value in zip(items, scores) if value >= enough]


def majority(counts: Sequence[float]) -> int:
    """The position of the commonest class. The first class wins a tied vote.

    >>> majority([2, 5, 5])
    1
    """
    return highest(range(len(counts)), counts.__getitem__)[0]
