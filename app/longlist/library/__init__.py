"""The use cases, in folders. Synchronous, and free of Qt."""

import hashlib
import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from longlist.model.attachment import AttachedFile
from longlist.model.errors import DamagedLibraryError
from longlist.storage import backup_files, copying, meta, read_only, schema
from longlist.storage.connection import Store
from longlist.storage.values import Db
from longlist.system import paths
from longlist.system.settings import Settings


class Library:
    """An open library: what every use case takes first. It may be shared between threads."""

    def __init__(self, path: Path, settings: Settings | None = None, inode: int | None = None) -> None:
        """Open the file. It is created if need be, unless `inode` names one that another process has open."""
        self.path = path.expanduser().resolve()
        self.settings = settings or Settings()
        self._cache_folders: dict[str | None, Path] = {}  # by the library's identity
        self._refuse_if_emptied()
        if read_only.needs_copy(self.path):
            with copying.reading(self.path) as db:
                cache = self._cache_folder_of(db)
            self.store = read_only.open_copy(self.path, cache, inode)
        else:
            self.store = Store(self.path, self._back_up_before_migration, inode)

    @staticmethod
    def needs_migration(path: Path) -> bool:
        """If so, opening it takes time in proportion to its size."""
        return schema.is_of_older_format(path.expanduser())

    def path_of(self, file: AttachedFile) -> Path:
        """Where the file should be. It may be missing."""
        return self.path.parent / file.path

    @property
    def cache_folder(self) -> Path:
        """Where what is derived from this library goes. A copy of the library gets another folder."""
        # Read each time: a restore, by any process, may put another library in this file.
        with self.store.read() as db:
            return self._cache_folder_of(db)

    def _cache_folder_of(self, db: Db) -> Path:
        identity = meta.get(db, "identity")
        if identity not in self._cache_folders:
            name = hashlib.sha256(os.fsencode(f"{identity}:{self.path}")).hexdigest()[:20]
            self._cache_folders[identity] = paths.cache_folder() / "libraries" / name
        return self._cache_folders[identity]

    def _refuse_if_emptied(self) -> None:
        """An empty file that has backups has lost its contents, though SQLite would take it for a new one."""
        with suppress(OSError):
            if self.path.stat().st_size == 0 and backup_files.everything(self.path):
                raise DamagedLibraryError(f"{self.path} is damaged: it has become empty.")

    def _back_up_before_migration(self, db: Db) -> None:
        backup_files.add(self.path, partial(copying.copy_to, db), backup_files.Occasion.MIGRATION)

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
