"""Why a text's first candidate stands before its second."""

from whowrote.tasks.evidence.explaining import explain
from whowrote.tasks.evidence.records import Evidence, Feature, Quote, Tree

__all__ = ["Evidence", "Feature", "Quote", "Tree", "explain"]
