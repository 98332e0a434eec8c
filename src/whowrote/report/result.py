"""What the result of every question can do."""

from abc import ABC, abstractmethod
from typing import Any

from whowrote.arrays import Row
from whowrote.report.tables import as_csv, as_frame


class Result(ABC):
    """It prints as a table."""

    @abstractmethod
    def rows(self) -> list[Row]: ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""

    def to_csv(self) -> str:
        return as_csv(self.rows())

    def to_frame(self) -> Any:
        """The rows of `to_csv`, as a Polars data frame."""
        return as_frame(self.rows())
