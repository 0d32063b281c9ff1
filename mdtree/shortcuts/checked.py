"""The files that a short cut stands in for, or makes assumptions about. See source.py.

A file that always runs in full, such as maths/gauss_newton.py, need not be here. To add a file,
give it any number and run `make shortcuts`.
"""

CHECKSUMS = {
    "algorithms/algorithm.py": 3025577710,
    "algorithms/id3.py": 2671090690,
    "algorithms/je.py": 2439478583,
    "algorithms/lac1.py": 1800128137,
    "algorithms/lac2.py": 2322570740,
    "algorithms/nlac.py": 2503051741,
    "algorithms/pairs.py": 1110833361,
    "algorithms/plane.py": 2753899362,
    "data/sample.py": 2808193668,
    "extensions/c45/algorithm.py": 419882162,
    "extensions/c45/pruning.py": 930866884,
    "extensions/cart.py": 468283833,
    "extensions/omni/algorithm.py": 3170446520,
    "extensions/sweep.py": 1374095230,
    "maths/geometry.py": 144903664,
    "maths/impurity.py": 1181137075,
    "maths/information.py": 1395296970,
    "maths/polynomial.py": 1835111806,
    "maths/ranking.py": 966635214,
    "tree/candidates.py": 3992218930,
    "tree/grow.py": 1409917222,
    "tree/judge.py": 3846538843,
    "tree/splits.py": 4080885582,
}
