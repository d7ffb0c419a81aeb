"""Unpacks gzip, zip and tar, a member at a time, into copies that carry no name from the archive."""

import gzip
import itertools
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, cast

from taxonomist.core.errors import CancelledError, FileError
from taxonomist.core.progress import Progress
from taxonomist.core.records import Problem
from taxonomist.formats import limits
from taxonomist.formats.reading import registry
from taxonomist.formats.reading.annif import pair_subject_files
from taxonomist.formats.reading.crowding import TooLargeError, check_members, check_tar
from taxonomist.formats.reading.finishing import cause_of
from taxonomist.formats.reading.folders import is_system_name
from taxonomist.formats.reading.source import Source
from taxonomist.scratch import scratch_folder

Found = tuple[Source, registry.Format] | Problem | Path
"""A file to read, one that cannot be, or a copy that is no longer needed."""
_Open = Callable[[], IO[bytes]]

_PREVIEW_BYTES = 4 * limits.MEGABYTE
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


class Unpacker:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._folder: Path | None = None
        self._cleanup = ExitStack()
        self._numbers = itertools.count()
        self._limit = self._unpacked = self._members = 0

    def close(self) -> None:
        self._cleanup.close()

    def contents(self, source: Source) -> Iterator[Found]:
        """The file itself, or what it holds if it is an archive."""
        self._unpacked = self._members = 0
        try:
            yield from self._open(source, 0)
        except TooLargeError as error:
            yield source.problem(str(error))

    def beginning(self, source: Source) -> Source:
        """Enough of a gzipped file for a preview."""
        copy = self._new_path()
        with gzip.open(source.path) as stream, copy.open("wb") as target, suppress(EOFError, zlib.error):
            target.write(stream.read(_PREVIEW_BYTES))
        return _without_gzip(source, copy)

    def _open(self, source: Source, depth: int) -> Iterator[Found]:
        try:
            form = registry.identify(source)
            if form not in (registry.GZIP, registry.ZIP, registry.TAR):
                yield source, form
                return
            if depth == 0:
                self._limit = limits.unpacked_limit(source.path.stat().st_size)
            if depth >= limits.ARCHIVE_DEPTH:
                raise FileError(f"archives are nested more than {limits.ARCHIVE_DEPTH} deep")
            unpack = {registry.GZIP: self._gzip, registry.ZIP: self._zip, registry.TAR: self._tar}[form]
            yield from unpack(source, depth + 1)
        except (TooLargeError, CancelledError):
            raise
        except Exception as error:
            yield source.problem(cause_of(error))

    def _gzip(self, source: Source, depth: int) -> Iterator[Found]:
        inner = _without_gzip(source, self._new_path())
        yield from self._member(inner, lambda: cast(IO[bytes], gzip.open(source.path)), depth)  # noqa: SIM115

    def _zip(self, source: Source, depth: int) -> Iterator[Found]:
        with zipfile.ZipFile(source.path) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            self._check_size(self._unpacked + sum(entry.file_size for entry in entries))
            members = [(_zip_name(entry), partial(_open_zipped, archive, entry)) for entry in entries]
            yield from self._all_members(source, members, depth)

    def _tar(self, source: Source, depth: int) -> Iterator[Found]:
        check_tar(source.path)
        with tarfile.open(source.path, "r:") as archive:
            extract = cast(Callable[[tarfile.TarInfo], IO[bytes]], archive.extractfile)
            members = [(entry.name, partial(extract, entry)) for entry in archive if entry.isfile()]
            yield from self._all_members(source, members, depth)

    def _all_members(
        self, archive: Source, members: Sequence[tuple[str, _Open]], depth: int
    ) -> Iterator[Found]:
        self._members += len(members)
        check_members(self._members)
        openers = {}
        for name, opener in members:
            parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
            if parts and not any(map(is_system_name, parts)):
                name = "/".join(parts)
                if name in openers:
                    yield archive.problem("a later file in the archive has the same name", name)
                openers[name] = opener
        if not openers:
            raise FileError("the archive holds no files")
        # Ids stay unique when several archives lie in the imported folder.
        prefix = f"{archive.name}/" if archive.in_folder or archive.member else ""
        for name, subjects in pair_subject_files(sorted(openers), lambda name: openers[name]()):
            inner = replace(
                archive,
                path=self._new_path(),
                name=prefix + name,
                folders=(*archive.folders, *name.split("/")[:-1]),
                member=f"{archive.member}/{name}" if archive.member else name,
                subjects=subjects,
            )
            yield from self._member(inner, openers[name], depth)

    def _member(self, inner: Source, opener: _Open, depth: int) -> Iterator[Found]:
        try:
            with opener() as stream, inner.path.open("wb") as target:
                while block := stream.read(limits.MEGABYTE):
                    self._progress.check()
                    self._unpacked += len(block)
                    self._check_size(self._unpacked)
                    target.write(block)
        except (TooLargeError, CancelledError):
            inner.path.unlink(missing_ok=True)
            raise
        except Exception as error:
            yield inner.problem(cause_of(error))
        else:
            yield from self._open(inner, depth)
        yield inner.path

    def _check_size(self, size: int) -> None:
        if size > self._limit:
            raise TooLargeError(limits.over_limit("the unpacked size", self._limit))

    def _new_path(self) -> Path:
        self._folder = self._folder or self._cleanup.enter_context(scratch_folder())
        return self._folder / str(next(self._numbers))


def _without_gzip(source: Source, copy: Path) -> Source:
    return replace(source, path=copy, name=source.name[:-3] if source.suffix == ".gz" else source.name)


def _zip_name(entry: zipfile.ZipInfo) -> str:
    if not entry.flag_bits & _UTF8_NAME:
        # macOS writes UTF-8 without setting the flag.
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _open_zipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise FileError("it needs a password")
    return archive.open(entry)
