"""Reading the words of a worked solution."""

from mdtree import explain, read


def words(data, algorithm="id3", **options):
    """The text form, with its spacing and line breaks set aside."""
    data = read(data) if isinstance(data, str) else data
    return " ".join(str(explain(data, algorithm, **options)).split())


def missing(text, *phrases):
    return [phrase for phrase in phrases if phrase not in text]
