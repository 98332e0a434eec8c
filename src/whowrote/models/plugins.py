"""A user's own estimator as a method."""

import runpy
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.pipeline import Pipeline
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import unique_labels

from whowrote.errors import InputError
from whowrote.features import Document, Input, as_documents
from whowrote.storage import input_path


def load_estimator(source: Any) -> Any:
    """An unfitted copy of an estimator, or what a class or function makes. `file.py:name` may name any of them."""
    found = source
    if isinstance(source, str):
        file, _, name = source.rpartition(":")
        if (found := run_file(file).get(name)) is None:
            raise InputError(f'{file} defines no "{name}". Name an estimator, or a class or function that makes one.')
    if isinstance(found, type) or (callable(found) and not hasattr(found, "fit")):
        found = _guarded(source, found)
    if not (hasattr(found, "fit") and hasattr(found, "predict")):
        raise InputError(f"{source} is not a classifier. Give an object with fit and predict, or what makes one.")
    return _guarded(source, lambda: clone(found, safe=False))


def with_parameters(estimator: Any, parameters: Mapping[str, Any]) -> Any:
    known = estimator.get_params() if hasattr(estimator, "get_params") else {}
    for name, value in parameters.items():
        if name not in known:
            remedy = f"Choose from: {', '.join(known)}." if known else "It takes none."
            raise InputError(f'{type(estimator).__name__} has no parameter "{name}". {remedy}')
        # TOML has lists only, and scikit-learn insists on a tuple for the likes of ngram_range.
        as_tuple = isinstance(known[name], tuple) and isinstance(value, list)
        estimator.set_params(**{name: tuple(value) if as_tuple else value})
    for part in _parts(estimator) if parameters else ():
        try:
            if hasattr(part, "_parameter_constraints"):
                part._validate_params()
        except ValueError as error:
            raise InputError(str(error)) from error
    return estimator


def needs_parser(estimator: Any) -> bool:
    """Whether a part counts what only a parser finds, or says so with `parse = True`."""
    return any(
        getattr(part, "parse", None) is True or (_is_ours(part) and hasattr(part, "view") and part.view().needs_trees)
        for part in _parts(estimator)
    )


def for_documents(estimator: Any) -> Any:
    """A new classifier of `Document`s."""
    fresh = clone(estimator, safe=False)
    return fresh if _is_ours(fresh[0] if isinstance(fresh, Pipeline) else fresh) else OnStrings(fresh)


class StringDocument(str, Document):
    """A string to scikit-learn's vectorisers and a `Document` to ours, so that one estimator can mix the two."""

    def __new__(cls, text: str, *args: Any, **kwargs: Any) -> Self:
        return super().__new__(cls, text)


def _inner_has(name: str) -> Callable[["OnStrings"], bool]:
    return lambda wrapper: hasattr(wrapper.estimator, name)


@dataclass(eq=False, repr=False)
class OnStrings(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Hands texts to a classifier that expects strings."""

    estimator: Any

    def fit(self, X: Iterable[Input], y: Any) -> Self:
        self.estimator_ = clone(self.estimator, safe=False)
        self._call("fit", X, y)
        self.classes_ = self.estimator_.classes_ if hasattr(self.estimator_, "classes_") else unique_labels(y)
        return self

    def predict(self, X: Iterable[Input]) -> Any:
        return self._call("predict", X)

    @available_if(_inner_has("predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Iterable[Input]) -> Any:
        return self._call("predict_proba", X)

    @available_if(_inner_has("decision_function"))  # type: ignore[untyped-decorator]
    def decision_function(self, X: Iterable[Input]) -> Any:
        return self._call("decision_function", X)

    def _call(self, name: str, texts: Iterable[Input], *labels: Any) -> Any:
        strings = [
            StringDocument(*(getattr(document, field.name) for field in fields(Document)))
            for document in as_documents(texts, parse=needs_parser(self.estimator))
        ]
        try:
            return getattr(self.estimator_, name)(strings, *labels)
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"{type(self.estimator).__name__}.{name} failed with {type(error).__name__}: {str(error)[:200]}. "
                "It is given a list of texts, so it must start with a vectoriser."
            ) from error


def run_file(file: str | Path) -> Any:
    if not (path := input_path(file)).is_file():
        raise InputError(f"There is no file {path}. Give the path of your own Python code.")
    return _guarded(file, lambda: runpy.run_path(str(path)))


def _guarded(source: object, load: Callable[[], Any]) -> Any:
    try:
        return load()
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"Loading {source} failed with {type(error).__name__}: {error}. Mend that code.") from error


def _parts(estimator: Any) -> list[Any]:
    inner = estimator.get_params().values() if hasattr(estimator, "get_params") else ()
    return [estimator, *(part for part in inner if hasattr(part, "fit") and not isinstance(part, type))]


def _is_ours(estimator: Any) -> bool:
    return any(kind.__module__.startswith("whowrote.") for kind in type(estimator).__mro__)
