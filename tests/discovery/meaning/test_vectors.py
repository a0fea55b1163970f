import numpy as np
import pytest

from longlist.discovery.meaning.vectors import VectorFile
from longlist.model.errors import SystemFaultError


def unit_vectors(count, seed=0):
    vectors = np.random.default_rng(seed).normal(size=(count, 384)).astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.fixture
def file(tmp_path):
    file = VectorFile(tmp_path / "meaning" / "model.vectors")
    file.append([3, 1, 2], [30, 10, 20], unit_vectors(3))
    return file


def test_vectors_come_back_by_paper_with_their_cosines_intact(file):
    read, vectors = file.read(), unit_vectors(3)
    rows = read.find([3, 1, 2], [30, 10, 20])
    assert np.abs(read.matrix(rows) @ vectors.T - vectors @ vectors.T).max() < 0.002
    assert read.cosines(vectors[0])[rows] == pytest.approx(vectors @ vectors[0], abs=0.002)


def test_a_vector_of_older_text_is_not_found_and_a_newer_one_replaces_it(file):
    assert list(file.read().find([1, 2, 9], [11, 20, 90])) == [-1, 1, -1]
    file.append([1], [11], unit_vectors(1, seed=5))
    read = file.read()
    assert read.matrix(read.find([1], [11]))[0] @ unit_vectors(1, seed=5)[0] > 0.999


def test_a_write_cut_short_costs_only_its_own_paper(file):
    file.path.write_bytes(file.path.read_bytes()[:-100])
    assert list(file.read().papers) == [1, 3]
    file.append([2], [20], unit_vectors(1))
    assert list(file.read().papers) == [1, 2, 3]


def test_a_flipped_bit_costs_only_its_own_paper(file):
    data = bytearray(file.path.read_bytes())
    data[100] ^= 1
    file.path.write_bytes(data)
    assert list(file.read().papers) == [1, 2]


@pytest.mark.parametrize("content", [b"", b"longlist vectors 1\n", b"\xff" * 5000])
def test_a_ruined_file_starts_again(file, content):
    file.path.write_bytes(content)
    assert list(file.read().find([1], [10])) == [-1]
    file.append([7], [70], unit_vectors(1))
    assert list(file.read().papers) == [7]


def test_compacting_drops_only_what_was_superseded(file):
    size = file.path.stat().st_size
    file.append([1, 2, 3], [11, 21, 31], unit_vectors(3))
    file.compact()
    assert file.path.stat().st_size == size
    assert list(file.read().stamps) == [11, 21, 31]


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "meaning").write_text("in the way", encoding="utf-8")
    with pytest.raises(SystemFaultError, match=r"cannot be saved in .*meaning"):
        VectorFile(tmp_path / "meaning" / "model.vectors").append([1], [1], unit_vectors(1))
