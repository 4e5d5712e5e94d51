"""Files into records and back: one module a format."""

from judgeaudit.formats.columns import parse_mapping
from judgeaudit.formats.documents import read_rows
from judgeaudit.formats.files import Data, is_frame, locate, read_text
from judgeaudit.formats.joins import Joined, choose_categories, join, join_rows
from judgeaudit.formats.keys import read_key, with_sources
from judgeaudit.formats.results import read_results, read_systems
from judgeaudit.formats.tables import read_table, write_csv

__all__ = [
    "Data",
    "Joined",
    "choose_categories",
    "is_frame",
    "join",
    "join_rows",
    "locate",
    "parse_mapping",
    "read_key",
    "read_results",
    "read_rows",
    "read_systems",
    "read_table",
    "read_text",
    "with_sources",
    "write_csv",
]
