"""Parses one element that was cut out of a file, so that a broken record costs no other."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

_NOT_IN_XML = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:x0*(?:[0-8BCEF]|1[0-9A-F]|D[89A-F][0-9A-F]{2}|FFF[EF])|0*(?:[0-8]|1[124-9]|2\d|3[01]));",
    re.IGNORECASE,
)
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)")


def parsed(text: str) -> Element:
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError:  # text pasted from PDFs has control characters, and scripts forget "&amp;"
        return ElementTree.fromstring(_BARE_AMPERSAND.sub("&amp;", _NOT_IN_XML.sub(" ", text)))


def why_broken(text: str, error: ElementTree.ParseError) -> str:
    cause = expat.ErrorString(error.code) if text.endswith(">") else "it ends too early"
    return f"its XML is broken ({cause})"
