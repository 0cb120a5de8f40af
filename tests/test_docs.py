"""The docs' examples run, their links lead somewhere, and no command is left out of them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from coach.cli import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def commands(block):
    return [line[2:] for line in block.replace("\\\n", " ").splitlines() if line.startswith("$ ")]


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda p: p.name)
def test_examples_run(page, tmp_path):
    """Each page is one shell session, in a folder that has the sample data."""
    shutil.copytree(ROOT / "data", tmp_path / "data")
    script = []
    for number, (language, block) in enumerate(BLOCK.findall(page.read_text())):
        if language == "python":
            (tmp_path / f"example_{number}.py").write_text(block)
        script += commands(block) if language == "console" else [f"python example_{number}.py"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("COACH_")}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    done = subprocess.run(["bash", "-exc", "\n".join(script)], cwd=tmp_path, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[-2000:]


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

    text = "".join(page.read_text() for page in PAGES)
    assert [name for name in names(get_command(app), "coach") if name not in text] == []
