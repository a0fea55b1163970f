"""Fetches the published model from the Hugging Face hub, when the user asks."""

import io
import os
import shutil
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from longlist.discovery.meaning.model import (
    MINILM,
    Model,
    Publication,
    PublishedFile,
    download_folder,
    downloaded_model,
    is_whole,
    require_runtime,
)
from longlist.model.errors import LonglistError, SystemFaultError
from longlist.model.progress import Progress, silently
from longlist.system import locks


def _endpoint() -> str:
    return os.environ.get("HF_ENDPOINT", "").rstrip("/") or "https://huggingface.co"


def hub_host() -> str:
    """Where a download would go, to tell the user beforehand."""
    return urlsplit(_endpoint()).hostname or _endpoint()


def download(progress: Progress = silently, publication: Publication = MINILM) -> Model:
    """Fetches the files that are missing or damaged. A file is put in place only once it is verified."""
    require_runtime()
    folder = download_folder(publication)
    staging = folder.with_name(f"{folder.name}.partial")
    stage = f"Downloading {publication.name} from {hub_host()}"
    done = 0
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locks.locked(folder.with_name(f"{folder.name}.lock"), lambda: progress(stage, 0, 0)):
            try:
                for file in publication.files:
                    progress(stage, done, publication.size)
                    target = folder / file.name
                    if not is_whole(target, file):
                        bar = _progress_class(progress, stage, done, publication.size)
                        fetched = _fetch(publication, file, staging, bar)
                        target.parent.mkdir(exist_ok=True)
                        fetched.replace(target)
                    done += file.size
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise SystemFaultError(f"The model cannot be saved in {folder}: {error.strerror}.") from error
    progress(stage, done, publication.size)
    return downloaded_model(publication)


def _fetch(publication: Publication, file: PublishedFile, staging: Path, bar: type[Any]) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # The Xet client reports progress from threads of its own, where cancelling could not stop it.
    os.environ["HF_HUB_DISABLE_XET"] = "1"
    from huggingface_hub import constants, hf_hub_download

    # Progress is reported, and so a cancellation noticed, once a chunk; the default chunk is 10 MB.
    constants.DOWNLOAD_CHUNK_SIZE = 256 * 1024
    try:
        path = Path(
            hf_hub_download(
                publication.repository,
                file.name,
                revision=publication.revision,
                local_dir=staging,
                cache_dir=staging / "cache",
                endpoint=_endpoint(),
                token=False,
                tqdm_class=bar,
            )
        )
    except LonglistError:
        raise
    except Exception as error:  # the hub client passes on the errors of whichever HTTP library it uses
        if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError):
            raise  # the disk's fault, not the network's
        cause = _in_plain_words(error.__cause__ or error)
        raise SystemFaultError(f"The model could not be downloaded from {hub_host()}: {cause}.") from error
    if not is_whole(path, file):
        raise SystemFaultError(f"{hub_host()} sent a {file.name} that is not the published one. Try again.")
    return path


def _in_plain_words(error: BaseException) -> str:
    kinds = {kind.__name__ for kind in type(error).__mro__}  # by name, as the hub's HTTP library varies
    if (response := getattr(error, "response", None)) is not None:
        return f"it reported an error (HTTP {response.status_code})"
    if "TimeoutException" in kinds:
        return "it did not answer in time"
    if kinds & {"RemoteProtocolError", "ReadError"}:
        return "its reply was cut off"
    if "FileMetadataError" in kinds:
        return "it sent something other than the file; the network may want you to sign in"
    detail = str(error).strip().partition("\n")[0].rstrip(".")
    return f"there is no connection ({detail})" if "ConnectError" in kinds else detail


def _progress_class(progress: Progress, stage: str, before: int, total: int) -> type[Any]:
    """A tqdm class that draws nothing and calls `progress`: the hub client reports only through tqdm."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        monitor_interval = 0  # no monitoring thread
        received = 0

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(disable=True, file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            self.received += int(n or 0)
            progress(stage, min(before + self.received, total), total)

    return Bar
