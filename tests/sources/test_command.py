import json
import subprocess
import sys

ROWS = "user_id,date,Usage (Wh),guests\n007,2024-03-12,9500,no\n007,2024-03-13,lots,yes\n007,2024-03-14,8000,\n"


def coach_read(folder, *options, content=ROWS):
    (folder / "meter.csv").write_text(content)
    command = [sys.executable, "-m", "coach", "read", "meter.csv", "--topic", "energy", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_read_shows_what_it_understood_and_each_row_set_aside(tmp_path):
    shown = coach_read(tmp_path, "--timezone", "Europe/Paris").stdout
    for fact in ("plain table", "Wh, converted to kWh", "Europe/Paris", "2 from 2024-03-12 to 2024-03-14"):
        assert fact in shown
    assert "line 3: 'lots' is not a number" in shown


def test_json_has_only_complete_days_and_the_warning_goes_to_stderr(tmp_path):
    done = coach_read(tmp_path, "--json")
    assert list(map(json.loads, done.stdout.splitlines())) == [
        {"user_id": "007", "date": "2024-03-12", "total": 9.5},
        {"user_id": "007", "date": "2024-03-14", "total": 8},
    ]
    assert done.stderr == "Line 3 of meter.csv was set aside: 'lots' is not a number.\n"


def test_a_refusal_is_one_line_and_the_option_that_it_names_settles_it(tmp_path):
    content = "date,value\n01/02/2024,3\n"
    done = coach_read(tmp_path, "--json", content=content)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "2024-01-02" in coach_read(tmp_path, "--json", "--month-first", content=content).stdout


def test_a_files_text_cannot_steer_the_terminal(tmp_path):
    shown = coach_read(tmp_path, content=ROWS.replace("007", "\x1b[2J")).stdout
    assert "\\x1b[2J" in shown
    assert "\x1b" not in shown
