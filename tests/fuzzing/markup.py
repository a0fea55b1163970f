"""Fuzzes the markup parser: `python -m tests.fuzzing.markup -max_total_time=120` (needs Atheris)."""

import sys

import atheris

with atheris.instrument_imports(include=["longlist"]):
    from tests.text import promises


def try_one(data):
    # High bytes stand for whole fragments, which the fuzzer would take long to spell for itself.
    fragments = promises.FRAGMENTS
    built = "".join(chr(byte) if byte < 128 else fragments[(byte - 128) % len(fragments)] for byte in data)
    markup = data.decode(errors="ignore") if data[:1] == b"\0" else built
    promises.check_latex_is_inert(markup)
    promises.check_html_is_inert(markup)
    promises.check_second_export_is_the_same(markup)
    promises.check_literal_text_is_kept(markup)


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()
