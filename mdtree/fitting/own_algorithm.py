"""Loading an algorithm from a user's file, for `-a mine.py:Circles`.

This runs the file, so it is only for names typed at the command line. Never call it on a name that
comes from a saved tree or from the playground's page.
"""

import copyreg
import os
import re
import sys
from binascii import crc32
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType
from typing import Any

from mdtree.algorithms.algorithm import Algorithm
from mdtree.errors import MdtreeError, suggestion


def named_algorithm(text: str) -> str | Algorithm:
    """Return the algorithm in FILE.py:CLASS, or else the text as a built-in algorithm's name."""
    if not (place := re.fullmatch(r"(.+\.py)(?::(\w*))?", text.strip())):
        return text.strip().lower()
    path, name = place.groups()
    if not os.path.isfile(path):
        raise MdtreeError(f"there is no file {path}")
    classes = algorithms_in(os.path.abspath(path))
    if not classes:
        raise MdtreeError(f"{path} defines no subclass of mdtree.Algorithm")
    if not name and len(classes) > 1:
        raise MdtreeError(f"{path} has several algorithms; name one, as in {path}:{min(classes)}")
    if name and name not in classes:
        raise MdtreeError(f"{path} has no algorithm {name!r}; {suggestion(name, classes)}")
    return classes[name or min(classes)]()


def algorithms_in(path: str) -> dict[str, type[Algorithm]]:
    """Return the algorithms that a file defines, by name, and make them fit to send to a worker."""
    module = module_of(path)
    classes = {
        name: kind
        for name, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, Algorithm)
        if kind.__module__ == module.__name__
    }
    for name, kind in classes.items():
        # Another process cannot import the module by its name, so it loads the file for itself.
        def reduce(algorithm: Algorithm, name: str = name) -> Any:
            return blank_algorithm, (path, name), vars(algorithm)

        copyreg.pickle(kind, reduce)
    return classes


def blank_algorithm(path: str, name: str) -> Algorithm:
    """Return an object of a file's class, for `pickle` to fill with its options."""
    return object.__new__(algorithms_in(path)[name])


def module_of(path: str) -> ModuleType:
    """Run a file once, and return it as a module. It can import the files that are beside it.

    The module's name is made from the whole path, so a file may be called random.py or id3.py.
    """
    name = f"own_algorithm_{crc32(os.fsencode(path)):x}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, path)
        assert spec is not None and spec.loader is not None
        sys.path.append(os.path.dirname(path))
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:  # as `import` does, forget a module that was left half made
            del sys.modules[name]
            raise
    return sys.modules[name]
