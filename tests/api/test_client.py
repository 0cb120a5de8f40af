import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from coach.store.database import Database
from tests.serving import Server

HERE = Path(__file__).parent


def test_a_client_generated_from_the_description_completes_the_walk_through(tmp_path, receiver):
    # The generator holds httpx and Typer back, so it has an environment of its own, in which its client runs too.
    if (generator := shutil.which("openapi-python-client")) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run: uv tool install openapi-python-client")
    manual = (HERE.parents[1] / "docs/api.md").read_text(encoding="utf-8")
    (tmp_path / "client.yaml").write_text(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1] + "post_hooks: []\n")
    with Server(Database(f"sqlite:///{tmp_path}/coach.db")) as server:
        (tmp_path / "openapi.json").write_bytes(server.client(None).get("/openapi.json").content)
        options = "--path openapi.json --config client.yaml --meta none --output-path coach_client --fail-on-warning"
        subprocess.run([generator, "generate", *options.split()], cwd=tmp_path, check=True)
        python = Path(generator).resolve().with_name("python")
        command = [
            python,
            HERE / "client_walk_through.py",
            server.url,
            server.key(),
            server.key("operator"),
            receiver.url,
        ]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, check=True)
