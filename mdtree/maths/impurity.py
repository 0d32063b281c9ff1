"""How mixed are the classes at a node? (Sections 2.1 and 2.2)

Each measure takes one count per class. It is 0 when a single class is present, and greatest when
all are equally common. The examples use the golf table: 9 days to play and 5 to stay at home.

The equations marked "Yildiz" come from a second thesis, by Olcay Taner Yildiz (2000).
"""

from collections.abc import Callable, Sequence
from math import fsum, log2, sqrt

from mdtree.maths.tag import equation

Counts = Sequence[float]
Impurity = Callable[[Counts], float]


def proportions(counts: Counts) -> list[float]:
    """The share P(ωⱼ) of each class that is present.

    >>> proportions([3, 0, 1])
    [0.75, 0.25]
    """
    total = sum(counts)
    return [count / total for count in counts if count > 0]


@equation("2.6")
def information(probability: float) -> float:
    """Bits carried by a message that has probability p: -log₂ p.

    The less we expect a message, the more it tells us. "Don't play" is the rarer one:

    >>> round(information(9 / 14), 3), round(information(5 / 14), 3)
    (0.637, 1.485)
    """
    return 0.0 - log2(probability)  # a bare minus sign would give -0.0 for a certain message


@equation("2.7")
def total_information(probabilities: Sequence[float]) -> float:
    """Bits carried by all the messages, each sent once: -Σ log₂ pᵢ.

    This is only a step on the way to entropy, which weighs each message by how often it is sent.

    >>> round(total_information([9 / 14, 5 / 14]), 3)
    2.123
    """
    return fsum(information(p) for p in probabilities)


@equation("2.5", "2.8", "2.11", "Yildiz 2.4")
def entropy(counts: Counts) -> float:
    """Bits needed, on average, to tell a row's class: H = -Σ pᵢ · log₂ pᵢ.

    A class with no rows adds nothing. Equation 2.11 is the case of two classes.

    >>> round(entropy([9, 5]), 4)
    0.9403
    >>> entropy([4, 0])
    0.0
    """
    return fsum([p * information(p) for p in proportions(counts)])


@equation("2.2", "Yildiz 2.6")
def gini(counts: Counts) -> float:
    """The chance that two rows drawn at random differ in class: Σ pᵢ · (1 - pᵢ) = 1 - Σ pᵢ².

    It is also the error rate of guessing classes in the proportions seen at the node.

    >>> round(gini([9, 5]), 4)
    0.4592
    """
    return fsum([p * (1 - p) for p in proportions(counts)])


@equation("2.1")
def variance(counts: Counts) -> float:
    """The variance of a class coded 0 or 1: P(ω₁) · P(ω₂).

    That is half the Gini impurity, which is how we extend it to more classes.

    >>> round(variance([9, 5]), 4)
    0.2296
    """
    return gini(counts) / 2


@equation("2.4")
def misclassification(counts: Counts) -> float:
    """The error rate of always answering with the commonest class: 1 - max pᵢ.

    The gain is 0 if every branch keeps the same commonest class, so many tests tie under it.

    >>> round(misclassification([9, 5]), 4)
    0.3571
    """
    return 1 - max(proportions(counts), default=1.0)


@equation("Yildiz 2.1", "Yildiz 2.2")
def weak_learning(counts: Counts) -> float:
    """The weak-learning measure: Σ √(pᵢ · (1 - pᵢ)), or 2 · √(p · (1 - p)) for two classes.

    It falls most steeply near a pure node. The two-class form is Dietterich, Kearns and
    Mansour's (1996). The sum is our reconstruction: our copy of Yildiz has lost its formulas.

    >>> round(weak_learning([9, 5]), 4)
    0.9583
    """
    return fsum([sqrt(p * (1 - p)) for p in proportions(counts)])
