"""`coach serve` or `coach worker` as its operator starts it, in a process that can be killed."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.api.receiver import eventually


class Serve:
    def __init__(self, folder, words=("serve", "--port", "0"), **settings):
        self._log = folder / "serve.log"
        # A test run may set this to keep to one core, and the usual way of serving is what is under test.
        environment = {name: value for name, value in os.environ.items() if name != "COACH_JOBS"} | settings
        with self._log.open("w") as log:
            command = [sys.executable, "-m", "coach", *words]
            self.process = subprocess.Popen(command, cwd=folder, env=environment, stderr=log)

    def __enter__(self):
        try:
            eventually(lambda: self.process.poll() is not None or self.logged("serving") or self.logged("working"))
            assert self.process.poll() is None, self.log()
            for line in self.logged("serving"):
                self.url = line["api"].removesuffix("/openapi.json")
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def log(self):
        return self._log.read_text()

    def logged(self, event):
        return [json.loads(line) for line in self.log().split("\n")[:-1] if f'"event":"{event}"' in line]

    def scheduler_pid(self):
        return eventually(lambda: self.logged("scheduler started"))[-1]["pid"]


def is_running(pid):
    """An orphan that nothing has reaped yet is not."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False
