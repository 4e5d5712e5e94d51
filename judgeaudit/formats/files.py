"""An input's bytes, and those as text."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, cast

from charset_normalizer import from_bytes

from judgeaudit.errors import InputError

MOST_BYTES = 1 << 30  # of a file that is read whole; a key in JSON is streamed, and has no limit

_GZIP = ".gz"


@dataclass(frozen=True)
class InMemory:
    """Rows that a program gave us, held as the JSON Lines file that they would be."""

    stem: str
    text: str = field(repr=False)

    @property
    def name(self) -> str:
        return f"{self.stem}.jsonl"

    def __str__(self) -> str:
        return f"<{self.stem} in memory>"


Origin = Path | InMemory


def is_gzipped(origin: Origin) -> bool:
    return origin.name.lower().endswith(_GZIP)


def suffix_of(origin: Origin) -> str:
    """What tells the format: `.json` for both `key.JSON` and `key.json.gz`."""
    return Path(origin.name.lower().removesuffix(_GZIP)).suffix


def stem_of(origin: Origin) -> str:
    return Path(origin.stem).stem if is_gzipped(origin) else origin.stem


def require_file(origin: Origin) -> None:
    if isinstance(origin, Path) and not origin.is_file():
        raise InputError(f"{origin} is a folder, not a file." if origin.is_dir() else f"{origin} does not exist.")


@contextmanager
def opened(origin: Origin) -> Iterator[IO[bytes]]:
    """The bytes, unpacked."""
    require_file(origin)
    if isinstance(origin, InMemory):
        yield io.BytesIO(origin.text.encode())
        return
    try:
        with gzip.open(origin) if is_gzipped(origin) else origin.open("rb") as file:
            yield cast(IO[bytes], file)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{origin} cannot be unpacked as gzip ({error}). Fetch it again, or rename it.") from error


def is_over(origin: Origin, size: int) -> bool:
    """Whether it unpacks to more than this many bytes."""
    with opened(origin) as file:
        file.seek(size)
        return bool(file.read(1))


def read_text(origin: Origin) -> str:
    return origin.text if isinstance(origin, InMemory) else decode(origin)[0]


def decode(origin: Origin) -> tuple[str, str]:
    """The text, and an encoding that writes it back as it was."""
    if is_over(origin, MOST_BYTES):
        raise InputError(f"{origin} is over {MOST_BYTES >> 30} GB, the most that is read whole. Split it.")
    with opened(origin) as file:
        # Left to choose among all encodings, the library reads a Windows-1252 ñ as ń.
        decoded = from_bytes(file.read(), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None:
        raise InputError(f"{origin} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(decoded), "utf_8_sig" if decoded.bom and decoded.encoding == "utf_8" else decoded.encoding


def sha256_of(origins: Iterable[Origin]) -> str:
    digest = hashlib.sha256()
    for origin in origins:
        with origin.open("rb") if isinstance(origin, Path) else io.BytesIO(origin.text.encode()) as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()
