"""Find rules, templates and sample data: the user's own folder first, then what travels with the package."""

import os
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from coach.errors import CoachError

Resource = Literal["rules", "templates", "data"]
Rules = TypeVar("Rules", bound=BaseModel)

_PACKAGE = Path(__file__).resolve().parents[1]
# From `--rules` and `--templates`. Whoever starts a worker process hands these to it.
given_folders: dict[str, str] = {}
# A run, which may be one request, reads its rules afresh. They seldom differ from the last time.
_parsed = lru_cache(64)(tomllib.loads)


def bundled(resource: Resource) -> Path:
    """The shipped folder: inside the package in a wheel, beside it in a checkout."""
    packed = _PACKAGE / "bundled" / resource
    return packed if packed.is_dir() else _PACKAGE.parent / resource


def own_folder(resource: Resource) -> str | None:
    """The one that this process was given, or else that `COACH_RULES` or `COACH_TEMPLATES` names."""
    return given_folders.get(resource) or os.environ.get(f"COACH_{resource.upper()}") or None


def folders(resource: Resource) -> list[Path]:
    """The user's own folder, if any, then the shipped one."""
    if (own := own_folder(resource)) is None:
        return [bundled(resource)]
    if not Path(own).is_dir():
        raise CoachError(
            f"The {resource} folder {own} does not exist. Correct --{resource} or COACH_{resource.upper()}."
        )
    return [Path(own), bundled(resource)]


def rule_names(subfolder: str) -> list[str]:
    """The TOML files in one part of the rules, such as `topics`, without their ending."""
    return sorted({path.stem for folder in folders("rules") for path in (folder / subfolder).glob("*.toml")})


def read_toml(path: Path) -> dict[str, object]:
    try:
        return _parsed(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise CoachError(f"The file {path} is not valid TOML in UTF-8: {error}. Correct it.") from None


def load_rules(name: str, model: type[Rules], /, **given: object) -> Rules:
    """Validate `rules/<name>.toml`. A user's file is laid over the shipped one, so it need hold only what differs."""
    paths = [path for folder in folders("rules") if (path := folder / f"{name}.toml").is_file()]
    table: dict[str, object] = {}
    for path in reversed(paths):
        own = read_toml(path)
        table = own if _replaces(own, table) else _overlaid(table, own)
    try:
        return model.model_validate(table | given)
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, e['loc'])) or 'the file'}: {e['msg']}" for e in error.errors())
        raise CoachError(f"The rule file {paths[0]} needs correcting. {faults}.") from None


def _replaces(own: dict[str, object], base: dict[str, object]) -> bool:
    """A user's `water` that is drunk is another topic than the shipped one, which is metered."""
    identity, shipped = ([table.get(key) for key in ("unit", "better")] for table in (own, base))
    return bool(base.get("replaceable")) and all(identity) and identity != shipped


def _overlaid(base: dict[str, object], own: dict[str, object]) -> dict[str, object]:
    """Tables merge, a user's `[[entries]]` go before the shipped ones, and any other value replaces."""
    merged = base | own
    for key in base.keys() & own.keys():
        match base[key], own[key]:
            case dict(under), dict(over):
                merged[key] = _overlaid(under, over)
            case [dict(), *_] as under, [dict(), *_] as over:
                merged[key] = [*over, *under]
    return merged
