import shutil
import zlib

import numpy as np
import pytest

from longlist.discovery.words.cache import WordCache
from longlist.model.errors import CancelledError
from longlist.model.progress import silently
from tests import subjects
from tests.word_features import features_of


class Papers:
    """Papers, and a record of which were read."""

    def __init__(self, folder):
        self.folder = folder
        self.texts = {number: ("", text) for number, (_, text) in enumerate(subjects.abstracts(12), 1)}
        self.read = []

    @property
    def stamped(self):
        ids = sorted(self.texts)
        stamps = [zlib.crc32(repr(self.texts[paper]).encode()) for paper in ids]
        return np.array(ids, np.int64), np.array(stamps, np.int64)

    def open(self, progress=silently, cache=None):
        self.read = []
        return (cache or WordCache(self.folder)).update(*self.stamped, self._read, progress)

    def assert_same_as_fresh(self, features):
        ids = sorted(self.texts)
        fresh = features_of(ids, [self.texts[paper] for paper in ids])
        assert features.ids.tolist() == ids
        ours, theirs = features.vectors(ids), fresh.vectors(ids)
        assert np.array_equal(ours.indices, theirs.indices)
        assert np.allclose(ours.data, theirs.data)
        ours, theirs = (each.lsa(each.rows(ids)) for each in (features, fresh))
        assert np.allclose(ours @ ours.T, theirs @ theirs.T, atol=1e-3)

    def _read(self, ids):
        self.read += ids
        return [self.texts[paper] for paper in ids]


@pytest.fixture
def papers(tmp_path, monkeypatch):
    monkeypatch.setattr("longlist.discovery.words.cache.BLOCK", 16)
    monkeypatch.setattr("longlist.discovery.words.cache._BATCH", 8)
    return Papers(tmp_path / "words")


def test_a_second_start_reads_no_paper_and_writes_nothing(papers):
    assert WordCache(papers.folder).work_left(*papers.stamped) == 60
    papers.open()
    written = {path: path.stat().st_mtime_ns for path in papers.folder.glob("*.npz")}
    assert WordCache(papers.folder).work_left(*papers.stamped) == 0
    papers.assert_same_as_fresh(papers.open())
    assert papers.read == []
    assert written == {path: path.stat().st_mtime_ns for path in papers.folder.glob("*.npz")}


def test_only_an_edited_paper_is_read_again(papers):
    papers.open()
    papers.texts[3] = ("Zeppelins", papers.texts[3][1])
    assert WordCache(papers.folder).work_left(*papers.stamped) == 1
    features = papers.open()
    assert papers.read == [3]
    cosines = (features.vectors(features.ids) @ features.vector_of_words("zeppelin").T).toarray()[:, 0]
    assert features.ids[cosines > 0].tolist() == [3]


def test_after_many_changes_the_words_are_weighed_anew_without_reading_the_rest(papers):
    papers.open()
    for paper in range(10, 30):
        del papers.texts[paper]
    papers.texts[99] = ("Moss", subjects.abstract("moss", 99))
    papers.assert_same_as_fresh(papers.open())
    assert papers.read == [99]


@pytest.mark.parametrize("pattern", ["block-*.npz", "weighting.npz"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[: len(data) // 2] + bytes(200) + data[len(data) // 2 + 200 :],
        lambda data: b"\x80\x04K\x01.",
    ],
    ids=["emptied", "cut", "overwritten", "a pickle"],
)
def test_a_damaged_file_is_made_again(papers, pattern, damage):
    papers.open()
    path = next(papers.folder.glob(pattern))
    path.write_bytes(damage(path.read_bytes()))
    papers.assert_same_as_fresh(papers.open())
    assert len(papers.read) <= 16
    assert WordCache(papers.folder).work_left(*papers.stamped) == 0


def test_a_block_left_twice_by_a_crash_counts_once(papers):
    papers.open()
    shutil.copy(next(papers.folder.glob("block-*")), papers.folder / "block-copy.npz")
    papers.assert_same_as_fresh(papers.open())


def test_a_cancelled_build_resumes(papers):
    def stop_late(stage, done, total):
        if done >= 32:
            raise CancelledError

    with pytest.raises(CancelledError):
        papers.open(stop_late)
    papers.assert_same_as_fresh(papers.open())
    assert len(papers.read) == 60 - 32


def test_what_another_process_built_is_taken_over(papers):
    ours = WordCache(papers.folder)
    papers.open(cache=ours)
    papers.texts |= {100 + n: ("", subjects.abstract("kites", 100 + n)) for n in range(20)}
    papers.open()
    assert ours.work_left(*papers.stamped) == 0
    papers.assert_same_as_fresh(papers.open(cache=ours))
    assert papers.read == []


def test_without_a_usable_folder_the_features_live_in_memory(papers):
    papers.folder.write_text("a file is in the way", encoding="utf-8")
    cache = WordCache(papers.folder)
    papers.assert_same_as_fresh(papers.open(cache=cache))
    papers.open(cache=cache)
    assert papers.read == []


def test_single_additions_share_a_file(papers):
    cache = WordCache(papers.folder)
    papers.open(cache=cache)
    for paper in range(100, 104):
        papers.texts[paper] = ("", subjects.abstract("moss", paper))
        papers.open(cache=cache)
    assert len(list(papers.folder.glob("block-*"))) == 4
