"""The files that a record names."""

import pytest

from longlist.formats.fields.named_files import with_named_files
from tests.invented import record


@pytest.mark.parametrize(
    ("name", "is_taken"), [("Sample2031.pdf", True), ("paper.pdf", False), ("Full Text.pdf", False)]
)
def test_a_file_beside_the_bibliography_stands_in_only_if_its_name_is_distinctive(tmp_path, name, is_taken):
    (tmp_path / name).touch()
    (file,) = with_named_files(record("Moss", file=f"/elsewhere/{name}"), tmp_path / "a.bib").attachments
    assert file.path == (str(tmp_path / name) if is_taken else f"/elsewhere/{name}")
