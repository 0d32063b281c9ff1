"""My own algorithm: cut each numeric attribute at its mean."""

from collections.abc import Iterator

from mdtree import Algorithm, Candidate, Threshold
from mdtree.data.sample import Sample


class Mine(Algorithm):
    def candidates(self, sample: Sample) -> Iterator[Candidate]:
        """Propose some tests. The one with the highest score is chosen."""
        for attribute in sample.varying:
            if attribute in sample.schema.numeric:
                values = sample.known([attribute]).columns[attribute]
                mean = sum(values) / len(values)
                split = Threshold(attribute, mean)
                yield self.judge.try_split(split, sample)


# Try other tests. Import them from mdtree, as Threshold is imported above.
#   Quadrant(0, 1, (5, 5)) cuts attributes 0 and 1 at the point (5, 5).
#   Line(0, 1, a=1, b=1, c=10) is the test "a·x + b·y ≤ c".
