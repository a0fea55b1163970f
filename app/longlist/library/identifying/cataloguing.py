"""Gets catalogues: from the cache, from a service, or from a file that the user chose."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from longlist.catalogues.cache import Catalogue, CatalogueCache, CatalogueLabel
from longlist.catalogues.downloading import download_catalogue, titled_records, today
from longlist.catalogues.services import Addresses, Service, host_of, sources_of
from longlist.library import Library
from longlist.model.errors import InputError
from longlist.model.identification import Edition
from longlist.model.progress import Progress, silently
from longlist.model.record import Record
from longlist.system import paths
from longlist.system.settings import Setting
from longlist.text.standing import accepted_type
from longlist.text.venues import find_venue, parse_heading

ANTHOLOGY_URL = Setting(
    "anthology_url", "https://raw.githubusercontent.com/rbnyng/mlanthology/main/data/papers"
)
COPILOT_URL = Setting("copilot_url", "https://raw.githubusercontent.com/papercopilot/paperlists/main")
COPILOT_LFS_URL = Setting(
    "copilot_lfs_url", "https://media.githubusercontent.com/media/papercopilot/paperlists/main"
)
_MOST_PROBLEMS = 5
_MOST_EDITIONS = 500  # in the label of a file
_LEAST_SHARE_OF_SAVED = 0.9  # a smaller download is taken to be incomplete


def edition_named(text: str) -> Edition | None:
    """The edition that a name stands for, written as a heading may: ICLR 2025, iclr-2025, NeurIPS'24."""
    heading = parse_heading(text.replace("-", " "))
    return Edition(heading.venue, heading.year) if heading and heading.venue and heading.year else None


def download_plan(
    library: Library, edition: Edition, source: Service | None = None, refresh: bool = False
) -> str:
    """What identifying with an edition would download, and from where. Empty if it is saved."""
    if not refresh and _has_download(Catalogues(library).covering(edition, mend=False), source):
        return ""
    services = _services_to_ask(edition, source)
    hosts = [host_of(_addresses(library).locations(one, edition)[0].url) for one in services]
    names = " or ".join(one.label for one in services)
    return f"The catalogue of {edition} will be downloaded from {names} ({', '.join(dict.fromkeys(hosts))})."


class Catalogues(CatalogueCache):
    """One library's catalogues. Downloads serve every library; a chosen file serves only this one."""

    def __init__(self, library: Library, progress: Progress = silently) -> None:
        super().__init__(paths.cache_folder() / "catalogues", library.cache_folder / "catalogues", progress)
        self._library = library

    def of_edition(
        self, edition: Edition, source: Service | None = None, refresh: bool = False
    ) -> list[Catalogue]:
        """What is saved of an edition, or else a download."""
        from longlist.formats.input.options import ReadOptions
        from longlist.formats.reading import read_file

        saved = self.load(self.covering(edition))
        if not refresh and _has_download([one.label for one in saved], source):
            return saved
        fetched = download_catalogue(
            edition,
            _addresses(self._library),
            lambda path: read_file(path, ReadOptions(venue=edition.venue, year=edition.year), self._progress),
            _services_to_ask(edition, source),
            self._progress,
        )
        downloads = {one.label.source: one for one in saved if one.label.downloaded}
        old = downloads.get(fetched.label.source)
        if old and fetched.label.count < _LEAST_SHARE_OF_SAVED * old.label.count:
            self.notices.append(
                f"{fetched.label} now lists {fetched.label.count:,} papers instead of {old.label.count:,}, "
                "so the saved copy was kept."
            )
            return saved
        fetched = _with_proceedings(fetched)
        self.save(fetched)
        return [fetched, *(one for one in saved if one is not old)]

    def of_file(self, path: Path) -> Catalogue:
        """Reads a file as a catalogue, and saves it for later imports."""
        from longlist.formats.reading import read_file

        records, problems = titled_records(read_file(path, progress=self._progress))
        if not records and problems:
            raise InputError(str(problems[0]))
        if not records:
            raise InputError(f"{path.name} has no titles, so it cannot identify anything.")
        if not any(record.abstract.strip() for record in records):
            raise InputError(f"{path.name} has no abstracts, and papers are recognised by their abstracts.")
        self.notices += map(str, problems[:_MOST_PROBLEMS])
        if len(problems) > _MOST_PROBLEMS:
            self.notices.append(f"{path.name} has {len(problems) - _MOST_PROBLEMS:,} more problems.")
        counts = Counter(filter(None, (Edition.of(record.citation) for record in records)))
        editions = tuple(sorted(edition for edition, _ in counts.most_common(_MOST_EDITIONS)))
        label = CatalogueLabel(path.name, editions, today(), len(records))
        catalogue = _with_proceedings(Catalogue(label, records))
        files = self._labels_in(self._files)
        saved = [one for one in files if (one.source, one.editions) == (path.name, editions)]
        # A file that broke off half way must not replace the whole one.
        if not (problems and saved and saved[0].count > len(records)):
            self.save(catalogue)
        return catalogue


def _addresses(library: Library) -> Addresses:
    settings = library.settings
    return Addresses(settings.get(ANTHOLOGY_URL), settings.get(COPILOT_URL), settings.get(COPILOT_LFS_URL))


def _services_to_ask(edition: Edition, chosen: Service | None) -> list[Service]:
    return [chosen] if chosen else sources_of(edition) or list(Service)


def _has_download(labels: Sequence[CatalogueLabel], service: Service | None) -> bool:
    """Whether one is from this service, or from any. A file does not count, as it may hold only a part."""
    return any(label.downloaded and (service is None or label.source == service.label) for label in labels)


def _with_proceedings(catalogue: Catalogue) -> Catalogue:
    return replace(catalogue, records=[_name_proceedings(record) for record in catalogue.records])


def _name_proceedings(record: Record) -> Record:
    """Fills in the type and the proceedings of an accepted paper that has only its venue's short name."""
    citation = record.citation
    if (citation.container and citation.type) or not citation.decision.is_accepted:
        return record
    if not (venue := find_venue(citation.venue)):
        return record
    container = citation.container or venue.full_name
    return replace(
        record,
        citation=citation.changed(type=citation.type or accepted_type(venue.name), container=container),
    )
