"""Fuzzes lists of papers: `python -m tests.fuzzing.paper_list -max_total_time=120` (needs Atheris)."""

import sys

import atheris

with atheris.instrument_imports(include=["longlist"]):
    from longlist.formats.input.options import ReadOptions
    from longlist.formats.paper_list import reader  # noqa: F401
    from longlist.formats.reading import read_bytes
    from longlist.formats.registry import ImportFormat
    from longlist.library.drafts import draft_of
    from longlist.model.record import Record
    from longlist.text.urls import is_safe_link

FRAGMENTS = (
    *("\n", "\n\n", "\n# ", "\n## ", "\n### ", "\n- ", "\n  - ", "\n1. ", "\n> ", "\n---\n", "\n```\n", "**"),
    *(
        "Counting Moss from Above",
        "Ida Sample, Ada Moth",
        "Sample et al.",
        "ICLR'24",
        "(2031)",
        " - start here",
    ),
    *(
        "](https://arxiv.org/abs/3101.00001)",
        "[[code]](https://github.com/a/b)",
        "[pdf](a.pdf)",
        "](#top)",
        "[",
    ),
    *(
        "![a](b.svg)",
        "https://example.org/a",
        "[a][b]",
        "\n[b]: https://example.org/b.pdf\n",
        "$x_*$",
        ":star:",
    ),
    *(
        "\n| Title | Venue | Notes |\n|-|-|-|\n| ",
        " | ",
        "\n| ",
        "\n|-|\n",
        "Tools",
        "Contents",
        "苔",
        "Authors: ",
    ),
    *(
        "<table>",
        "<tr>",
        "<td>",
        "</td>",
        "<th>",
        "<ul><li>",
        "</ul>",
        "<summary>",
        "<br>",
        "<!--",
        "-->",
        "<i>",
    ),
    *('<a href="https://example.org/c">', "</a>", "<h2>", "<script>", "<![", "<?"),
    *("# L\n\n## T\n\nKey: `k`", "\n\nKey: `k`", " · Tags: `t`", " *(title is a guess)*", "\n\n**Note**\n\n"),
)


def try_one(data):
    built = "".join(chr(byte) if byte < 128 else FRAGMENTS[byte % len(FRAGMENTS)] for byte in data).encode()
    for format in (ImportFormat.AUTO, ImportFormat.PAPER_LIST):
        items = list(read_bytes(built, "fuzzed", ReadOptions(format)))
        assert items, "a file gives papers or says why not"
    for item in items:
        if isinstance(item, Record):
            assert 1 <= item.line <= len(built.splitlines())
            assert "\0" not in item.citation.title + item.remark + item.section
            assert not item.citation.url or is_safe_link(item.citation.url)
            assert draft_of(item, "fuzzed", "").suggested_key


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()
