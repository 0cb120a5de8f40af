"""Which files hold the coach's words, and which copy of each is in force."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from coach.insights.registry import PLUGIN_TEMPLATES
from coach.messages.problems import TemplateFault
from coach.runtime.resources import bundled

Origin = Literal["published", "folder", "bundled"]

DEFAULT_LOCALE = "en"
MAX_SOURCE = 40_000
"""Characters in one file: about three times the longest bundled one."""

_PATH = re.compile(
    r"(?P<locale>[a-z]{2,3}(?:[_-][A-Za-z0-9]{2,8}){0,2})/(?:(?P<topic>[\w -]{1,64})/(?=\w+\.j2))?"
    r"(?P<name>\w{1,64})\.(?P<ending>j2|toml)"
)


@dataclass(frozen=True, slots=True)
class TemplateFile:
    """One copy of a template, or of a table of words."""

    path: str
    """Such as `en/steps/goal.j2` or `fr/features.toml`."""
    origin: Origin
    content: str | Path

    @property
    def locale(self) -> str:
        return self.path.partition("/")[0]

    @property
    def topic(self) -> str | None:
        """None for a file that serves every topic."""
        return self.path.split("/")[1] if self.path.count("/") == 2 else None

    @property
    def name(self) -> str:
        """That of its kind, or of its table."""
        return self.path.rpartition("/")[2].partition(".")[0]

    @property
    def kind(self) -> str | None:
        """None for a table of words."""
        return self.name if self.path.endswith(".j2") else None

    def source(self) -> str:
        text = self.content
        if isinstance(text, Path):
            try:
                with text.open(encoding="utf-8-sig") as file:
                    text = file.read(MAX_SOURCE + 1)
            except UnicodeDecodeError:
                raise TemplateFault("The file is not UTF-8 text. Save it again as UTF-8.") from None
        if len(text) > MAX_SOURCE:
            raise TemplateFault(f"The file is longer than {MAX_SOURCE:,} characters. Shorten it.")
        return text


def is_template_path(path: str) -> bool:
    """Whether a path has the form `<locale>/[<topic>/]<kind>.j2` or `<locale>/<table>.toml`."""
    return _PATH.fullmatch(path) is not None


def files_in(folder: Path) -> list[TemplateFile]:
    """The desk's export unpacks to a folder with `templates` inside it, and either may be named."""
    folder = folder / "templates" if (folder / "templates").is_dir() else folder
    origin: Origin = "bundled" if folder in (bundled("templates"), *PLUGIN_TEMPLATES) else "folder"
    found = (path for depth in ("*", "*/*", "*/*/*") for path in folder.glob(depth))
    named = ((path.relative_to(folder).as_posix(), path) for path in found if path.suffix in (".j2", ".toml"))
    return [TemplateFile(name, origin, path) for name, path in sorted(named) if path.is_file()]


def stack(published: Mapping[str, str], on_disk: Sequence[TemplateFile]) -> dict[str, list[TemplateFile]]:
    """Every copy of each path, the one in force first."""
    files = [TemplateFile(path, "published", source) for path, source in published.items()]
    copies: dict[str, list[TemplateFile]] = {}
    for file in (*files, *on_disk):
        if is_template_path(file.path):
            copies.setdefault(file.path, []).append(file)
    return copies


def locale_key(locale: str) -> str:
    """`fr-CA`, `fr_ca` and `fr_CA.UTF-8` are one locale."""
    return locale.partition(".")[0].strip().replace("-", "_").lower()


def nearest_locales(locale: str, known: Sequence[str]) -> list[str]:
    """Those of the known locales that serve this one, the closest first: `fr_CA`, then `fr`."""
    wanted = locale_key(locale) + "_"
    return sorted((name for name in known if wanted.startswith(locale_key(name) + "_")), key=len, reverse=True)
