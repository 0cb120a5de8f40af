"""The `coach` command in the test's own process, which saves the second or two that loading its libraries takes."""

import io
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from coach.cli import main


def run_coach(*words):
    """Through the real entry point, so that a refusal has its exit status and its message."""
    argv = ["coach", *map(str, words)]
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    with patch("sys.argv", argv), redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
        main()
    return CompletedProcess(argv, ended.value.code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
