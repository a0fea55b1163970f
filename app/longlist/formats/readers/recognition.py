"""Recognising a file's format by its content."""

from longlist.formats.readers.options import Format


def recognise(head: str, name: str) -> Format:
    return Format.JSON if head.lstrip().startswith(("{", "[{", "[\n")) else Format.DUMP
