"""The built-in benchmark. `sample` names its key, and `sample:NAME` a file that comes with it."""

from pathlib import Path

from judgeaudit.errors import InputError

__all__ = ["NAME", "SYSTEMS", "locate"]

NAME = "sample"
SYSTEMS = ("sample:full-context", "sample:retrieval", "sample:summary")

_FOLDER = Path(__file__).parent


def locate(name: str | Path, default: str = "key.json") -> Path:
    """The file that an argument names. A bare `sample` is `default`, so it serves as any kind of input."""
    if name == NAME:
        return _FOLDER / default
    if isinstance(name, Path) or not name.startswith(f"{NAME}:"):
        return Path(name).expanduser()
    files = {f"{NAME}:{path.stem}": path for path in sorted(_FOLDER.glob("*.json*"))}
    if name not in files:
        raise InputError(f"There is no {name}. The sample has {', '.join(files)}.")
    return files[name]
