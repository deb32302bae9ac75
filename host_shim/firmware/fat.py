"""The console's drive as bytes: FAT12, laid out as the firmware formats it."""

import re
import struct
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import count
from typing import TypeAlias

from host_shim.errors import ProgramError
from host_shim.fat_names import why_not_a_name
from host_shim.specs import CLUSTER

SECTORS, ROOT_ENTRIES, ENTRY_BYTES = 64, 512, 32
TABLE_AT, ROOT_AT = CLUSTER, 2 * CLUSTER
DATA_AT = ROOT_AT + ROOT_ENTRIES * ENTRY_BYTES
CLUSTERS = range(2, 2 + SECTORS - DATA_AT // CLUSTER)
END_OF_CHAIN = 0xFFF
LABEL, FOLDER, FILE, LONG_NAME = 0x08, 0x10, 0x20, 0x0F
LOWER_STEM, LOWER_EXTENSION = 0x08, 0x10
DELETED, LAST_PART, PART_BYTES = 0xE5, 0x40, 26
ENTRY = struct.Struct("<11sBB11xHHI")  # short name, kind, case, date, first cluster, size
PART = struct.Struct("<B10sBxB12s2x4s")  # number, letters, kind, checksum, letters, letters
BOOT_SECTOR = struct.pack(
    "<3s8sHBHBHHBHHHIIBxBI11s8s448xH",
    *(b"\xeb\xfe\x90", b"MSDOS5.0", CLUSTER, 1, 1, 1, ROOT_ENTRIES, SECTORS, 0xF8, 1, 63, 255, 1),
    *(0, 0x80, 0x29, 0x2821_0000, b"NO NAME    ", b"FAT     ", 0xAA55),
)

Folder: TypeAlias = dict[str, "bytes | Folder"]


def to_bytes(files: Mapping[str, bytes]) -> bytes:
    """Return a drive that holds these files.

    A name that ends in "/" is a folder. Of two names that differ only in case, the later counts.
    """
    root = _tree(files)
    if (over := _clusters_in(root) - len(CLUSTERS)) > 0:
        raise ProgramError(f"The files do not fit on the drive: {over * CLUSTER:,} bytes too many.")
    writer = _Writer()
    entries = ENTRY.pack(b"CIRCUITPY  ", LABEL, 0, 0, 0, 0) + writer.entries(root, 0)
    if len(entries) > DATA_AT - ROOT_AT:
        raise ProgramError("The files do not fit on the drive: there are too many names.")
    table = sum(link << 12 * cluster for cluster, link in enumerate(writer.links))
    head = BOOT_SECTOR + table.to_bytes(CLUSTER, "little") + entries
    return (head.ljust(DATA_AT, b"\0") + writer.data).ljust(SECTORS * CLUSTER, b"\xff")


def to_files(drive: bytes) -> dict[str, bytes]:
    """Read every file that can be made out, however damaged the drive."""
    table = int.from_bytes(drive[TABLE_AT:ROOT_AT], "little")
    unread = set(CLUSTERS)

    def chain(cluster: int) -> bytes:
        data = b""
        while cluster in unread:
            unread.remove(cluster)
            data += drive[_place(cluster) + DATA_AT :][:CLUSTER]
            cluster = table >> 12 * cluster & END_OF_CHAIN
        return data

    def walk(entries: bytes, prefix: str) -> Iterator[tuple[str, bytes]]:
        for name, kind, cluster, size in _listing(entries):
            if kind & FOLDER:
                yield from walk(chain(cluster), f"{prefix}{name}/")
            else:
                yield prefix + name, chain(cluster)[:size]

    return dict(walk(drive[ROOT_AT:DATA_AT], ""))


class _Writer:
    def __init__(self) -> None:
        self.links = [0xFF8, END_OF_CHAIN]
        self.data = bytearray()
        today = date.today()
        self._date = today.year - 1980 << 9 | today.month << 5 | today.day

    def entries(self, folder: Folder, own_cluster: int) -> bytes:
        entries = b""
        for (name, content), (short, case) in zip(folder.items(), _short(folder), strict=True):
            if isinstance(content, dict):
                kind, size, cluster = FOLDER, 0, self._reserve(_size(content))
                data = ENTRY.pack(b".".ljust(11), FOLDER, 0, self._date, cluster, 0)
                data += ENTRY.pack(b"..".ljust(11), FOLDER, 0, self._date, own_cluster, 0)
                data += self.entries(content, cluster)
            else:
                kind, size, cluster, data = FILE, len(content), self._reserve(len(content)), content
            self.data[_place(cluster) : _place(cluster) + len(data)] = data
            entries += _long_entries(name, short)
            entries += ENTRY.pack(short, kind, case, self._date, cluster, size)
        return entries

    def _reserve(self, size: int) -> int:
        if not size:
            return 0
        first, clusters = len(self.links), -(-size // CLUSTER)
        self.links += [*range(first + 1, first + clusters), END_OF_CHAIN]
        self.data += bytes(clusters * CLUSTER)
        return first


def _tree(files: Mapping[str, bytes]) -> Folder:
    root: Folder = {}
    for path, data in files.items():
        folder, parts = root, re.split(r"[/\\]", path)
        for depth, part in enumerate(parts, 1):
            if part in ("", "."):
                continue
            if why_not_a_name(part):
                raise ProgramError(f"The console's drive cannot have a file called {path!r}.")
            name = next((name for name in folder if name.lower() == part.lower()), part)
            is_file = depth == len(parts)
            content = folder.setdefault(name, b"" if is_file else {})
            if isinstance(content, dict) == is_file:
                raise ProgramError(f"{name} cannot be both a file and a folder on the drive.")
            if isinstance(content, dict):
                folder = content
            else:
                folder[name] = data
    return root


def _place(cluster: int) -> int:
    return (cluster - CLUSTERS[0]) * CLUSTER


def _size(content: bytes | Folder) -> int:
    if not isinstance(content, dict):
        return len(content)
    return sum((ENTRY_BYTES + len(_long_entries(name, b"")) for name in content), 2 * ENTRY_BYTES)


def _clusters_in(folder: Folder) -> int:
    inner = sum(_clusters_in(content) for content in folder.values() if isinstance(content, dict))
    return inner + sum(-(-_size(content) // CLUSTER) for content in folder.values())


def _as_short(name: str) -> tuple[bytes, int] | None:
    """Return a name in FAT's 8.3 form with its lower-case flags, or None if it needs a long one."""
    match = re.fullmatch(r"([\w-]{1,8})(?:\.([\w-]{1,3}))?", name, re.ASCII)
    if not match:
        return None
    stem, extension = halves = match.groups("")
    if any(half not in (half.lower(), half.upper()) for half in halves):
        return None
    case = (LOWER_STEM if stem.islower() else 0) | (LOWER_EXTENSION if extension.islower() else 0)
    return f"{stem:8}{extension:3}".upper().encode(), case


def _short(folder: Folder) -> Iterator[tuple[bytes, int]]:
    numbers = count(1)
    for name in folder:
        yield _as_short(name) or (f"LONG~{next(numbers):<6}".encode(), 0)


def _long_entries(name: str, short: bytes) -> bytes:
    if _as_short(name):
        return b""
    checksum = 0
    for byte in short:
        checksum = ((checksum >> 1 | checksum << 7) + byte) & 0xFF
    letters, entries = name.encode("utf-16-le", "surrogatepass"), b""
    for number, at in enumerate(range(0, len(letters), PART_BYTES), 1):
        part = (letters[at:] + b"\0\0").ljust(PART_BYTES, b"\xff")
        mark = number if at + PART_BYTES < len(letters) else number | LAST_PART
        entries = PART.pack(mark, part[:10], LONG_NAME, checksum, part[10:22], part[22:]) + entries
    return entries


def _listing(entries: bytes) -> Iterator[tuple[str, int, int, int]]:
    letters = b""
    for at in range(0, len(entries), ENTRY_BYTES):
        short, kind, case, _, cluster, size = ENTRY.unpack_from(entries, at)
        if short[0] == 0:
            return
        if kind == LONG_NAME and short[0] != DELETED:
            _, first, _, _, second, third = PART.unpack_from(entries, at)
            letters = first + second + third + letters
            continue
        if short[0] not in (DELETED, ord(".")) and not kind & LABEL:
            stem, extension = short[:8].decode("cp437").rstrip(), short[8:].decode("cp437").rstrip()
            stem = stem.lower() if case & LOWER_STEM else stem
            extension = extension.lower() if case & LOWER_EXTENSION else extension
            name = letters.decode("utf-16-le", "replace").partition("\0")[0]
            yield name or f"{stem}.{extension}".rstrip("."), kind, cluster, size
        letters = b""
