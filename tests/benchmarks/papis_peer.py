"""The same papers as a papis library with its Whoosh backend, which ranks its hits."""

import json
import os
import subprocess


class Papis:
    def __init__(self, folder, rows):
        self._environment = os.environ | {name: str(folder) for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME")}
        for paper, title, abstract, authors, venue, year in rows:
            (own := folder / "library" / str(paper)).mkdir(parents=True, exist_ok=True)
            facts = {
                "title": title,
                "abstract": abstract,
                "author": authors,
                "venue": venue,
                "year": str(year),
            }
            (own / "info.yaml").write_text(json.dumps(facts | {"papis_id": str(paper)}), encoding="utf-8")
        (folder / "papis").mkdir(exist_ok=True)
        (folder / "papis/config").write_text(
            f"[settings]\ndefault-library = bench\ndatabase-backend = whoosh\n"
            f"whoosh-schema-fields = ['abstract']\n[bench]\ndir = {folder / 'library'}\n",
            encoding="utf-8",
        )

    def search(self, query):
        command = ["papis", "list", "--all", f"title:({query}) OR abstract:({query})"]
        return subprocess.run(
            command, env=self._environment, check=True, capture_output=True
        ).stdout.splitlines()
