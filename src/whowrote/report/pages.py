"""HTML pages from templates. Whatever a template prints is escaped."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from whowrote.corpus import language_name, plural
from whowrote.report.tables import percent


@cache
def environment(*packages: str) -> Environment:
    """Finds templates in each package's `templates` folder, and then in this one's, where `base.html` is."""
    loader = ChoiceLoader([PackageLoader(package) for package in (*packages, "whowrote.report")])
    made = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    made.filters |= {"percent": percent, "plural": plural, "language": language_name, "number": "{:,}".format}
    return made
