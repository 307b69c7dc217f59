"""Files in, rulings out. Every import goes through `import_files`, in a command or in a worker."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from citations import readers
from citations.analysis import File, analyse_files
from citations.errors import InputError, gettext_noop
from citations.mentions import Mention
from citations.models import Original
from citations.parallel import ordered_map
from citations.parsing import first_citation
from citations.services.intake.storing import Receipt, store

# A group is one transaction, during which the chair's decisions wait.
GROUP_FILES = 50
GROUP_BYTES = 2_000_000
ALREADY_STORED = InputError("already stored")  # spares the reading; storing knows the file by its hash


def parse_case(citation: str) -> Mention:
    if mention := first_citation(citation):
        return mention
    raise InputError(
        gettext_noop('"%(case)s" is not a citation. Give the proceeding type and the number, as in בר"ם 9123/15.'),
        case=citation[:200],
    )


def find_files(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for every file under it, but for what an operating system or Word leaves there."""
    found = []
    for path in paths:
        inside = (p for p in sorted(path.rglob("*")) if p.is_file() and not readers.is_junk(str(p.relative_to(path))))
        found += list(inside) if path.is_dir() else [path]
    return found


def load_files(paths: Iterable[Path], ocr: bool = False) -> Iterator[File]:
    for path in paths:
        try:
            yield from (replace(file, ocr=ocr) for file in unpacked(str(path), readers.load(path)))
        except InputError as error:
            yield File(str(path), error=error)


def unpacked(name: str, data: bytes) -> Iterator[File]:
    """The file itself, or each entry of an archive."""
    if not readers.is_archive(name):
        yield File(name, data)
        return
    for entry, content in readers.unpack(name, data):
        label = f"{name}/{entry}"
        yield File(label, error=content) if isinstance(content, InputError) else File(label, content)


def import_files(
    files: Iterable[File],
    own: bool = False,
    case: Mention | None = None,
    processes: int = 1,
    answer: str = "",
    store_group: Callable[..., list[Receipt]] | None = None,
) -> Iterator[Receipt]:
    """Yields a receipt for each file, once it is committed. The caller holds a batch open meanwhile.

    A worker gives `store_group`, to record the results in the transaction that stores the files.
    """
    for group in ordered_map(analyse_files, map(_spare_known, file_groups(files)), processes):
        yield from (store_group or store)(group, own, case, answer)


def file_groups(files: Iterable[File]) -> Iterator[list[File]]:
    group: list[File] = []
    for file in files:
        group.append(file)
        if len(group) >= GROUP_FILES or sum(len(one.data) for one in group) >= GROUP_BYTES:
            yield group
            group = []
    if group:
        yield group


def _spare_known(group: list[File]) -> list[File]:
    hashes = [file.sha256 for file in group]
    known = set(Original.objects.filter(sha256__in=hashes).values_list("sha256", flat=True))
    for file, sha256 in zip(group, hashes, strict=True):
        if sha256 in known:
            file.error = ALREADY_STORED
    return group
