"""What a TEI file says of its author, language and speakers."""

import re
from contextlib import suppress

from whowrote.corpus.formats.entities import UNKNOWN_ENTITY
from whowrote.corpus.formats.markup import Element, local_name, running_text
from whowrote.corpus.formats.prose import joint_byline
from whowrote.corpus.language_codes import UNKNOWN_LANGUAGE, language_code
from whowrote.errors import InputError

_XML = "{http://www.w3.org/XML/1998/namespace}"
_NO_NAME = {"affiliation", "birth", "date", "death", "email", "floruit", "idno", "note", "ptr", "roleName"}
_LIFE_DATES = re.compile(r"\s*\([^()]*\d[^()]*\)|,\s*(?:[a-z]{1,2}\.\s*)?\d[\d?–\s-]*\.?$")


def author(document: Element) -> str:
    description = "{*}teiHeader/{*}fileDesc/"
    for path in ("{*}titleStmt/{*}author", "{*}sourceDesc//{*}author"):
        found = document.findall(description + path)
        # A second source, or the same name in another language, is no second author.
        alike = [e for e in found if e.getparent() is found[0].getparent() and _language(e) == _language(found[0])]
        if names := [name for name in map(_name, alike) if name]:
            return joint_byline(names)
    return ""


def title(document: Element) -> str:
    element = document.find("{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}title")
    return "" if element is None else _words(element)


def language(document: Element) -> str:
    """That of the text itself. The root's is often only the header's."""
    body = document.find("{*}text/{*}body")
    divisions = [] if body is None else body.findall("{*}div")
    for element in (divisions[0] if len(divisions) == 1 else None, body, document.find("{*}text")):
        if element is not None and (given := element.get(f"{_XML}lang")):
            with suppress(InputError):
                return "" if (code := language_code(given)) in (UNKNOWN_LANGUAGE, "mul") else code
    return ""


def cast(document: Element) -> dict[str, str]:
    """Speakers' names by their identifiers."""
    people = document.iter("{*}person", "{*}personGrp", "{*}role")
    return {key: name for e in people if (key := e.get(f"{_XML}id") or e.get("id")) and (name := _name(e))}


def _name(person: Element) -> str:
    """Catalogues add identifiers, dates and spellings in other languages."""
    names = list(person.iterchildren("{*}persName", "{*}name"))
    return _LIFE_DATES.sub("", _words(names[0] if names else person)).strip(" ,;")


def _words(element: Element) -> str:
    text = running_text(element, lambda _: " ", lambda part: "" if local_name(part) in _NO_NAME else None)
    return " ".join(UNKNOWN_ENTITY.sub(r"&\1;", text).split()).replace(" ,", ",")


def _language(element: Element) -> str | None:
    return element.get(f"{_XML}lang")
