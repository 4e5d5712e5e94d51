"""A table in LaTeX. It is plain ASCII and needs only booktabs, so it compiles whatever its cells hold."""

import re
import unicodedata
from collections.abc import Sequence

from judgeaudit.pages.document import Table

# pdfLaTeX has no glyphs for most scripts, so it prints a character's number. So do XeLaTeX and LuaLaTeX, unless the
# paper's font has the character.
BY_NUMBER = r"\tablechar"
_BY_NUMBER_MACRO = (
    rf"\providecommand{{{BY_NUMBER}}}[1]{{\ifnum0\ifdefined\Umathcode\iffontchar\font"
    r'"#1 1\fi\fi>0 \symbol{"#1}\else{\tiny[U+#1]}\fi}'
)
_SPELLINGS = {
    **{mark: f"\\{mark}" for mark in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": "{`}",
    "’": "'",
    "–": "--",
    "—": "---",
    "×": r"$\times$",
    "ß": r"{\ss}",
    "æ": r"{\ae}",
    "ø": r"{\o}",
    "ł": r"{\l}",
}
_ACCENTS = {  # LaTeX names each combining mark by one character.
    unicodedata.normalize("NFD", letter)[1]: name for letter, name in zip("àáâãāăżäåőčç", "`'^~=u.\"rHvc", strict=True)
}
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"


def to_latex(table: Table, title: str, caption: str) -> str:
    """Write a float for `\\input`. Its `title` is one plain word, for its label and the list of tables."""
    header, *rows = map(_row, (table.columns, *table.rows))
    columns = "l" * table.labels + "r" * (len(table.columns) - table.labels)
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption[{title}]{{{escape_latex(caption)}}}",
        rf"\label{{tab:{title.lower()}}}",
        r"\smallskip\small\setlength{\tabcolsep}{4pt}",
        rf"\begin{{tabular}}{{@{{}}{columns}@{{}}}}",
        *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    macro = [_BY_NUMBER_MACRO] if any(BY_NUMBER in line for line in lines) else []
    return "\n".join([r"% This needs \usepackage{booktabs}.", *macro, *lines, ""])


def escape_latex(text: str) -> str:
    line = " ".join(unicodedata.normalize("NFC", text).split())
    parts = re.split("(?<=-)(?=-)", line)  # Empty braces keep two hyphens from making a dash.
    return "{}".join("".join(map(_spelt, part)) for part in parts)


def _row(cells: Sequence[str]) -> str:
    line = " & ".join(map(escape_latex, cells))
    guard = "{}" if line.startswith(("[", "*")) else ""  # The line before would take either for an option of its own.
    return rf"{guard}{line} \\"


def _spelt(character: str) -> str:
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    if " " <= character <= "~":
        return character
    if character in _GREEK:
        name = unicodedata.name(character).split()[-1].replace("LAMDA", "LAMBDA")
        return f"$\\{name.capitalize() if character.isupper() else name.lower()}$"
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{letter}}}"
    return f"{BY_NUMBER}{{{ord(character):04X}}}"
