"""Gets catalogues: from the cache, from a service, or from a file that the user chose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from longlist.catalogues.cache import Catalogue, CatalogueCache, CatalogueLabel
from longlist.catalogues.client import OfflineError, ServiceError
from longlist.catalogues.downloading import Downloader, titled_records, today
from longlist.catalogues.services import Addresses, Service, host_of, known_editions, sources_of
from longlist.library import Library
from longlist.model.errors import InputError, NotFoundError, UsageError
from longlist.model.identification import Edition
from longlist.model.lazy_records import LazyRecords
from longlist.model.names import counted
from longlist.model.progress import Progress, silently
from longlist.model.record import Problem, Record
from longlist.storage import mentions
from longlist.system import paths
from longlist.system.settings import Setting
from longlist.text.standing import accepted_type
from longlist.text.venues import find_venue, findings_of, parse_heading

ANTHOLOGY_URL = Setting(
    "anthology_url", "https://raw.githubusercontent.com/rbnyng/mlanthology/main/data/papers"
)
ACL_URL = Setting("acl_url", "https://raw.githubusercontent.com/acl-org/acl-anthology/master/data/xml")
COPILOT_URL = Setting("copilot_url", "https://raw.githubusercontent.com/papercopilot/paperlists/main")
COPILOT_LFS_URL = Setting(
    "copilot_lfs_url", "https://media.githubusercontent.com/media/papercopilot/paperlists/main"
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_SHORT_YEAR = re.compile(r"(?<!\d)\d\d\b")
_ONLY_BY_TITLE = "Papers without one can be found there only by title or link."
_MOST_PROBLEMS = 5
_MOST_EDITIONS = 500  # in the label of a file
_LEAST_SHARE_OF_SAVED = 0.9  # a smaller download is taken to be incomplete


def edition_named(text: str) -> Edition | None:
    """The edition that a name stands for: ICLR 2025, iclr-2025, NeurIPS'24, Findings of ACL 2023."""
    if found := _YEAR.search(text) or _SHORT_YEAR.search(text):
        year = int(found[0]) if len(found[0]) == 4 else int(found[0]) + (1900 if found[0] >= "70" else 2000)
        if venue := find_venue(text[: found.start()] + text[found.end() :], is_expected=True):
            return Edition(venue.name, year)
    heading = parse_heading(text.replace("-", " "))
    if not (heading and heading.venue and heading.year):
        return None
    # A heading reads "Findings" as a word like "papers".
    is_findings = "findings" in text.lower() and "findings" not in heading.venue.lower()
    return Edition(findings_of(heading.venue) if is_findings else heading.venue, heading.year)


def require_edition(name: str) -> Edition:
    if edition := edition_named(name):
        return edition
    raise UsageError(f"“{name}” is not a venue and a year, such as “ICLR 2025”.")


def abstracts_note(catalogue: Catalogue) -> str:
    """Says how many of its papers have no abstract. Empty if all have one."""
    if not catalogue.abstract_count:
        return f"“{catalogue.label}” has no abstracts."
    missing = len(catalogue.records) - catalogue.abstract_count
    return (
        f"“{catalogue.label}” has no abstract for {counted(missing)} of {len(catalogue.records):,}."
        if missing
        else ""
    )


def download_plan(
    library: Library, edition: Edition, source: Service | None = None, refresh: bool = False
) -> str:
    """What identifying with an edition would download, and from where. Empty if it is saved."""
    if not refresh and _has_download(Catalogues(library).covering(edition, mend=False), source):
        return ""
    services = _services_to_ask(edition, source)
    hosts = [host_asked(library, one, edition) for one in services]
    names = " or ".join(one.label for one in services)
    place = f"{names} ({', '.join(dict.fromkeys(hosts))})"
    if not source and not sources_of(edition):
        return f"No catalogue of {edition.venue} is known. One will be looked for at {place}."
    return f"The catalogue of {edition} will be downloaded from {place}."


def host_asked(library: Library, service: Service, edition: Edition) -> str:
    return host_of(_addresses(library).locations(service, edition)[0].url)


class Catalogues(CatalogueCache):
    """One library's catalogues. Downloads serve every library; a chosen file serves only this one."""

    def __init__(self, library: Library, progress: Progress = silently) -> None:
        downloads, files = paths.cache_folder() / "catalogues", library.cache_folder / "catalogues"
        super().__init__(downloads, files, _read_lazily, progress)
        self._library = library

    def of_edition(
        self, edition: Edition, source: Service | None = None, refresh: bool = False
    ) -> list[Catalogue]:
        """What can identify an edition's papers: its own catalogues, and that of its Findings."""
        found = self.of_edition_alone(edition, source, refresh)
        findings = Edition(findings_of(edition.venue), edition.year)
        # A dump under a conference's heading often holds its Findings. Paper Copilot lists both together.
        if findings in known_editions() and any(one.label.source == Service.ACL.label for one in found):
            try:
                found += self.of_edition_alone(findings, refresh=refresh)
            except NotFoundError:
                pass
            except (ServiceError, OfflineError) as error:
                self.notices.append(str(error))
        self.notices += [f"{abstracts_note(one)} {_ONLY_BY_TITLE}" for one in found if one.lacks_abstracts]
        return found

    def of_edition_alone(
        self, edition: Edition, source: Service | None = None, refresh: bool = False
    ) -> list[Catalogue]:
        """What is saved of an edition, or else a download."""
        saved = self.load(self.covering(edition))
        if not refresh and _has_download([one.label for one in saved], source):
            return saved
        downloader = Downloader(
            _addresses(self._library), self._read, _read_lazily, self._keep, self._progress
        )
        fetched, problems = downloader.download(edition, _services_to_ask(edition, source))
        downloads = {one.label.source: one for one in saved if one.label.downloaded}
        old = downloads.get(fetched.label.source)
        if old and old.abstract_count and not fetched.abstract_count:
            raise ServiceError(f"{abstracts_note(fetched)} The saved copy has them, and was kept.")
        if old and fetched.label.count < _LEAST_SHARE_OF_SAVED * old.label.count:
            self.notices.append(
                f"{fetched.label} now lists {fetched.label.count:,} papers instead of {old.label.count:,}, "
                "so the saved copy was kept."
            )
            return saved
        self._report(str(fetched.label), [replace(one, file=str(fetched.label)) for one in problems])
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
            with self._library.store.read() as db:
                has_titles_to_complete = bool(mentions.incomplete(db))
            if not has_titles_to_complete:
                raise InputError(
                    f"{path.name} has no abstracts, and papers are recognised by their abstracts."
                )
            self.notices.append(f"{path.name} has no abstracts. {_ONLY_BY_TITLE}")
        self._report(path.name, problems)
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

    def _read(self, path: Path, edition: Edition | None) -> Iterator[Record | Problem]:
        """A download's records and problems, without notices such as of keys that no field takes."""
        from longlist.formats.input.input_file import Notice
        from longlist.formats.input.options import ReadOptions
        from longlist.formats.reading import read_file

        options = ReadOptions(venue=edition.venue, year=edition.year) if edition else ReadOptions()
        return (one for one in read_file(path, options, self._progress) if not isinstance(one, Notice))

    def _keep(self, wanted: Edition, years: list[Catalogue]) -> None:
        """Saves the years that were not asked for, unless one has a file of its own or is saved already."""
        venue = find_venue(wanted.venue)
        labels = []
        for one in years:
            (edition,) = one.label.editions
            if venue and venue.is_in_legacy_file(edition.year):
                labels.append(one.label)
                if edition != wanted and not self._path(one.label).exists():
                    self._progress("Saving the other years", 0, 0)
                    self.save(_with_proceedings(one))
        if venue:
            self.note_file(venue.name, labels)

    def _report(self, name: str, problems: Sequence[Problem]) -> None:
        self.notices += map(str, problems[:_MOST_PROBLEMS])
        if len(problems) > _MOST_PROBLEMS:
            self.notices.append(f"{name} has {len(problems) - _MOST_PROBLEMS:,} more problems.")


def _read_lazily(file: bytes) -> LazyRecords | None:
    from longlist.formats.json_records import ml_anthology

    return ml_anthology.lazy_records(file)


def _addresses(library: Library) -> Addresses:
    return Addresses(*map(library.settings.get, (ANTHOLOGY_URL, ACL_URL, COPILOT_URL, COPILOT_LFS_URL)))


def _services_to_ask(edition: Edition, chosen: Service | None) -> list[Service]:
    return [chosen] if chosen else sources_of(edition) or list(Service)


def _has_download(labels: Sequence[CatalogueLabel], service: Service | None) -> bool:
    """Whether one is from this service, or from any. A file does not count, as it may hold only a part."""
    return any(label.downloaded and (service is None or label.source == service.label) for label in labels)


def _with_proceedings(catalogue: Catalogue) -> Catalogue:
    if isinstance(catalogue.records, LazyRecords):  # ML Anthology's records have them
        return catalogue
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
