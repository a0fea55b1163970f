import os
import shutil

import numpy as np
import pytest

from longlist.discovery.meaning.embedder import Embedder
from longlist.discovery.meaning.model import model_in
from longlist.model.errors import InputError


@pytest.fixture(scope="module")
def embedder(model_folder):
    return Embedder(model_in(model_folder))


def test_texts_that_mean_the_same_are_near_without_sharing_a_word(embedder):
    car, automobile, soup = embedder.embed(
        ["My car won't start", "The automobile has engine trouble", "Leek soup"]
    )
    assert car @ automobile > car @ soup + 0.2


def test_a_vector_depends_neither_on_its_batch_nor_on_threads(embedder):
    alone = embedder.embed(["Tidal mills"])[0]
    assert np.array_equal(
        alone, embedder.embed(["A far longer text about other things", "Tidal mills"], 2)[1]
    )


def test_odd_texts_give_unit_vectors(embedder):
    vectors = embedder.embed(["", "word " * 100_000, "\ud800\0", "神经网络"])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)


def test_the_runtime_is_told_not_to_report_home(embedder):
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_an_unfit_folder_is_refused_with_the_reason(tmp_path, model_folder):
    with pytest.raises(InputError, match="does not exist"):
        model_in(tmp_path / "gone")
    with pytest.raises(InputError, match=r"no \.onnx file"):
        model_in(tmp_path)
    (tmp_path / "mine.onnx").write_text("not a network", encoding="utf-8")
    with pytest.raises(InputError, match=r"no tokenizer\.json"):
        model_in(tmp_path)
    (tmp_path / "tokenizer.json").write_text("{", encoding="utf-8")
    with pytest.raises(InputError, match="not a usable tokenizer"):
        Embedder(model_in(tmp_path))
    shutil.copy(model_folder / "tokenizer.json", tmp_path)
    with pytest.raises(InputError, match=r"mine\.onnx is not a usable sentence model"):
        Embedder(model_in(tmp_path))
