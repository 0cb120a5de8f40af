"""The docs' examples run and print what they show, their links lead somewhere, and no command is left out of them.

To rewrite what they show from a real run: REFRESH_DOCS=1 pytest tests/test_docs.py

In a `console` block, the lines under a `$ command` are its whole stdout, then its stderr. Shorten them with `| head`.
A `text` block straight after a `python` block is all that the program prints. One that shows nothing is only run.
"""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from typer.main import get_command

from coach.cli import app
from tests.commands import run_coach

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LINES = r"(?:(?!```).*\n)*"
BLOCK = re.compile(
    rf"^```console\n(?P<session>{LINES})|^```python\n(?P<program>{LINES})(?:```\n+```text\n(?P<shown>{LINES}))?", re.M
)
COMMAND = re.compile(r"^\$ (?P<command>(?:.*\\\n)*.*)\n(?P<shown>(?:(?!\$ ).*\n)*)", re.M)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A reader's terminal, in a folder that has the sample data."""
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("COACH_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("COACH_DATABASE_URL", f"sqlite:///{tmp_path / 'coach.db'}")
    monkeypatch.setenv("COLUMNS", "110")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def run_shell(command, given=""):
    done = subprocess.run(["bash", "-ec", command], input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout + done.stderr


def run_command(command):
    """`coach` runs in this process. A pipe after it is left to the shell, as is any other command."""
    plain = re.fullmatch(r"coach ([^|>&;$*]*)([|>].*)?", command.replace("\\\n", " "))
    if not plain:
        return run_shell(command)
    done = run_coach(*shlex.split(plain[1], comments=True))
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return (run_shell(f"cat {plain[2]}", done.stdout) if plain[2] else done.stdout) + done.stderr


def run_program(program):
    with redirect_stdout(io.StringIO()) as printed:
        exec(program, {"__name__": "__main__"})
    return printed.getvalue()


def showing(example, printed):
    """The example with its real output, if it shows any."""
    if not example["shown"]:
        return example[0]
    assert printed, f"It prints nothing:\n{example[0]}"
    lines = [f"{line.rstrip()}\n" for line in printed.rstrip().splitlines()]
    return example[0].removesuffix(example["shown"]) + "".join(lines)


def run_block(block):
    if block["program"]:
        return showing(block, run_program(block["program"]))
    return COMMAND.sub(lambda example: showing(example, run_command(example["command"])), block[0])


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda p: p.name)
def test_examples_print_what_they_show(page, folder):
    """A page's examples run in order, so one may use the files of another."""
    text = page.read_text()
    assert not re.search(rf"```console\n{LINES}```\n+```text", text), "Put the output under its command."
    real = BLOCK.sub(run_block, text)
    if os.environ.get("REFRESH_DOCS"):
        page.write_text(real)
    assert page.read_text() == real, "If the new output is right, run: REFRESH_DOCS=1 pytest tests/test_docs.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_heading(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w-]", "", title.lower().replace(" ", "-")) for title in titles]


def test_every_command_is_in_the_docs():
    def names(command, name):
        below = getattr(command, "commands", {})
        return [full for word, one in below.items() for full in names(one, f"{name} {word}")] or [name]

    text = " ".join(word for page in PAGES for word in page.read_text().split())
    assert [name for name in names(get_command(app), "coach") if not re.search(rf"{name}\b", text)] == []
