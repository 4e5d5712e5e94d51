"""What a command takes as a file (a path, a `Run`, a DataFrame or a list of dictionaries), and its bytes and text."""

import gzip
import hashlib
import io
import json
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias, Union, cast

from charset_normalizer import from_bytes

from judgeaudit import sample
from judgeaudit.errors import InputError
from judgeaudit.formats.values import json_safe
from judgeaudit.records import Key

if TYPE_CHECKING:
    import pandas

MOST_BYTES = 1 << 30  # No larger file is read whole. A benchmark is streamed, and has no limit.

_GZIP = ".gz"


_SAMPLE_FILES = {"results": "full-context.jsonl", "corrections": "corrections.jsonl"}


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
Data: TypeAlias = Union[str, os.PathLike[str], "pandas.DataFrame", Sequence[Mapping[str, Any]], InMemory]


def is_gzipped(origin: Origin) -> bool:
    return origin.name.lower().endswith(_GZIP)


def suffix_of(origin: Origin) -> str:
    """Return the suffix that tells the format, which is `.json` for both `key.JSON` and `key.json.gz`."""
    return Path(origin.name.lower().removesuffix(_GZIP)).suffix


def stem_of(origin: Origin) -> str:
    return Path(origin.stem).stem if is_gzipped(origin) else origin.stem


def require_file(origin: Origin) -> None:
    if isinstance(origin, Path) and not origin.is_file():
        raise InputError(f"{origin} is a folder, not a file." if origin.is_dir() else f"{origin} does not exist.")


@contextmanager
def opened(origin: Origin) -> Iterator[IO[bytes]]:
    """Open a file for its bytes, and unpack it if it is gzipped."""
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
    """Tell whether a file unpacks to more than this many bytes."""
    with opened(origin) as file:
        file.seek(size)
        return bool(file.read(1))


def read_text(origin: Origin) -> str:
    return origin.text if isinstance(origin, InMemory) else decode(origin)[0]


def decode(origin: Origin) -> tuple[str, str]:
    """Return a file's text, and an encoding that writes it back as it was."""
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


def to_json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent)


def json_lines(rows: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    return (to_json(row) + "\n" for row in rows)


def locate(given: Data, role: str) -> Origin:
    """Find an argument's content. `role` says which file a bare `sample` is, and names rows that have no name."""
    if isinstance(given, InMemory):
        return given
    if isinstance(given, str):
        return sample.locate(given, _SAMPLE_FILES.get(role, "key.json"))
    if isinstance(given, os.PathLike):
        return Path(given).expanduser()
    name = getattr(given, "attrs", {}).get("name")
    try:
        text = "".join(json_lines(map(json_safe, _rows(given, role))))
    except RecursionError as error:
        raise InputError(f"The rows given as {role} are nested too deeply, or hold themselves.") from error
    return InMemory(Path(str(name or role)).name, text.encode(errors="replace").decode())


def is_frame(given: object) -> bool:
    """Tell whether this is a table of pandas, Polars, Arrow or Hugging Face."""
    return hasattr(given, "columns") or hasattr(given, "to_pandas")


def origin_of(key: Key) -> Origin:
    return key.path if key.content is None else InMemory(key.name, key.content)


def _rows(given: Any, role: str) -> list[Mapping[str, Any]]:
    if is_frame(given):
        return _frame_rows(given.to_pandas() if hasattr(given, "to_pandas") else given, role)
    rows = list(given) if isinstance(given, Iterable) and not isinstance(given, Mapping | bytes) else None
    if rows is None or not all(isinstance(row, Mapping) for row in rows):
        kind = type(given).__name__ + (" of other things" if rows else "")
        raise InputError(f"Give {role} as a path, a Run, a DataFrame or a list of dictionaries, not as a {kind}.")
    return rows


def _frame_rows(frame: "pandas.DataFrame", role: str) -> list[Any]:
    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(named)
    if frame.columns.has_duplicates:
        doubled = frame.columns[frame.columns.duplicated()][0]
        raise InputError(f"The DataFrame given as {role} has two columns named {doubled!r}. Rename one.")
    # One blank makes pandas hold a column of whole numbers as floats, and the id 7 is not "7.0".
    floats = frame.select_dtypes("float")
    whole = [name for name, column in floats.items() if column.hasnans and column.dropna().map(_is_whole).all()]
    return list(frame.astype(dict.fromkeys(whole, "Int64")).to_dict("records"))


def _is_whole(number: float) -> bool:
    return abs(number) < 2**53 and number == int(number)
