"""Bytes into text."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from charset_normalizer import from_bytes

from judgeaudit.errors import InputError

MOST_BYTES = 1 << 30  # of a file that is read whole; a key in JSON is streamed, and has no limit


def require_file(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"{path} is a folder, not a file." if path.is_dir() else f"{path} does not exist.")


def read_text(path: Path) -> str:
    return decode(path)[0]


def decode(path: Path) -> tuple[str, str]:
    """The text, and an encoding that writes it back as it was."""
    require_file(path)
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} is over {MOST_BYTES >> 30} GB, the most that is read whole. Split it.")
    # Left to choose among all encodings, the library reads a Windows-1252 ñ as ń.
    decoded = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None:
        raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(decoded), "utf_8_sig" if decoded.bom and decoded.encoding == "utf_8" else decoded.encoding


def sha256_of(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def head(path: Path) -> bytes:
    """The start of a JSON file, whatever its encoding."""
    with path.open("rb") as file:
        return file.read(256).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
