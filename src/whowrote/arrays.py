"""Names for the kinds of array, and for the rows of a table, that pass between the packages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Reals = NDArray[np.floating[Any]]
Integers = NDArray[np.int64]
Keys = NDArray[np.uint64]
Mask = NDArray[np.bool_]
Strings = NDArray[np.str_]
Row = dict[str, Any]
"""A value for each column's name."""
