"""The one list of formats, for keys and results alike. A new format is one module and one line here."""

from dataclasses import replace

from judgeaudit.errors import InputError
from judgeaudit.formats import (
    beam,
    healthbench,
    inspect_logs,
    lm_eval_logs,
    locomo,
    longmemeval,
    memory_logs,
    promptfoo_logs,
    squad,
)
from judgeaudit.formats.benchmarks import Benchmark
from judgeaudit.formats.documents import Contents, Document, Reader

# The first that recognises a file reads it. A file that none recognises is read as plain rows.
READERS: tuple[Reader | Benchmark, ...] = (
    inspect_logs.READER,
    lm_eval_logs.READER,
    promptfoo_logs.READER,
    memory_logs.READER,
    squad.READER,
    locomo.READER,
    longmemeval.READER,
    beam.READER,
    healthbench.READER,
)
BENCHMARKS = {reader.name: reader for reader in READERS if isinstance(reader, Benchmark)}


def reader_of(document: Document) -> Reader | Benchmark | None:
    return next((reader for reader in READERS if reader.recognises(document)), None)


def read_contents(document: Document) -> Contents:
    """Read a file's rows. With `--map rows`, or where a benchmark is read for its rows, they are taken as they are."""
    at = document.mapping.get("rows")
    reader = None if at else reader_of(document)
    try:
        contents = reader.read(document) if isinstance(reader, Reader) else Contents(document.rows(at))
    except (KeyError, TypeError, AttributeError, IndexError) as error:
        raise InputError(f"{document.origin} {layout_fault(error)}. Mend it, or write it again.") from error
    if not contents.rows and contents.is_log:
        raise InputError(f"{document.origin} has no samples. Run it again with its samples logged.")
    if not contents.rows:
        raise InputError(f"{document.origin} has no rows{f' at {at}' if at else ''}.")
    return replace(contents, warnings=[*document.warnings, *contents.warnings])


def layout_fault(error: Exception) -> str:
    return f"lacks the field {error}" if isinstance(error, KeyError) else "has a field of the wrong type"
