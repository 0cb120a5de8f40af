import pytest

from coach.cli import main
from coach.insights.registry import KINDS
from coach.messages.checks import check, check_folder, wordings
from coach.runtime.resources import bundled as bundled_folder


def test_the_bundled_templates_pass():
    assert check_folder(bundled_folder("templates"))[1] == []


@pytest.mark.parametrize(
    ("path", "source", "line", "words"),
    [
        ("en/goal.j2", "Hi\n{{ target }", 2, "A brace is missing"),
        ("en/goal.j2", "{% if days %}\nHi", 1, "Add {% endif %}"),
        ("en/goal.j2", "{% if mode = 'less' %}x{% endif %}", 1, "write =="),
        ("en/goal.j2", "Hi\n{% if days > 99 %}\n{{ traget }}{% endif %}", 3, 'Did you mean "target"?'),
        ("en/goal.j2", "Hi{% if false %}{{ facts.traget }}{% endif %}", 1, 'Did you mean "target"?'),
        ("en/goal.j2", "Hi{% if false %}{{ topic.nuon }}{% endif %}", 1, 'Did you mean "noun"?'),
        ("en/goal.j2", "Hi{% if false %}{{ target | amuont }}{% endif %}", 1, 'Did you mean "amount"?'),
        ("en/goal.j2", "Hi{% if mode == 'les' %}!{% endif %}", 1, 'Did you mean "less"?'),
        ("en/change.j2", "Hi{% for part in parts %}{{ part.amout }}{% endfor %}", 1, 'Did you mean "amount"?'),
        ("en/goal.j2", "{% if days > 99 %}{% set x = 1 %}{% endif %}\n{{ x }}", 2, "set in every case"),
        ("en/goal_review.j2", "Hi\n{{ actual }}", 2, '"None"'),
        ("en/goal_review.j2", "{{ actual | amount }}", 1, "no value (None)"),
        ("en/goal_review.j2", "{{ 'was ' ~ actual }}", 1, '"None"'),
        ("en/goal.j2", "{{ target * 1e308 * 1e308 * 0 }}", 1, '"nan"'),
        ("en/goal.j2", "{{ (target / baseline) | percent }}", 1, "divides by zero"),
        ("en/change.j2", "{{ parts[0].feature }}", 1, "list is empty"),
        ("en/goal.j2", "{{ mode | amount }}", 1, "wrong sort of value"),
        ("en/goal.j2", "== a\nFine\n== b\n{{ limit }}", 4, '"None"'),
        ("en/goal.j2", "== a\nOne\n== a\nTwo", 3, 'Two wordings are called "a"'),
        ("en/goal.j2", "== a\nOne\n{% if days %}\n== b\nTwo{% endif %}", 4, "Two sets of wordings"),
        ("en/goal.j2", "{% if mode == 'less' %}Less{% endif %}", None, "message is empty"),
        ("en/gaol.j2", "Hi", None, 'Did you mean "goal"?'),
        ("en/step/goal.j2", "Hi", None, 'Did you mean "steps"?'),
        ("../goal.j2", "Hi", None, "must be like en/goal.j2"),
        ("en/features.toml", '[walk]\nname = "walking"\n[run]\nnmae = "x"', 4, 'Did you mean "name"?'),
        ("en/features.toml", '[walk]\nyes = "{name.__class__}"', 2, "There is no gap"),
        ("en/features.toml", 'walk = "walking"', 1, "must be a [heading]"),
        ("en/features.toml", "[walk]\nname = walking", 2, "not valid TOML"),
        ("en/features.toml", "a." * 9000 + "a = 1", 1, "too many dots"),
        ("fr/words.toml", '[topics.steps]\ndid = "{amuont}"', 2, 'Did you mean "{amount}"?'),
        ("en/words.toml", '[hours]\ndate = "h:mm"', 2, "must be a pattern"),
        ("en/word.toml", "", None, 'Did you mean "words.toml"?'),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_explained_with_its_line(bundled, path, source, line, words):
    (problem,) = check(path, source, bundled)
    assert (problem.path, problem.line) == (path, line)
    assert words in problem.message


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("en/goal.j2", "Aim for {{ target }}"),
        ("en/steps/goal.j2", "Aim for {{ target | amount }}{% if limit %} ({{ limit }}){% endif %}"),
        ("en/goal_review.j2", "{% if outcome == 'unknown' %}No news{% else %}{{ actual | amount }}{% endif %}"),
        ("en/driver.j2", "{% if shape == 'label' %}{{ value }}{% else %}{{ feature }}{% endif %}"),
        ("en/goal.j2", "None of this is hard, even for your nan."),
        ("en/words.toml", '[topics.water]\nnoun = "water intake"'),
    ],
)
def test_a_sound_file_passes(bundled, path, source):
    assert check(path, source, bundled) == []


def test_a_wordings_id_outlasts_edits_to_its_text_and_place():
    assert wordings("en/goal.j2", "== a\nOne\n== b\nTwo") == ["en/goal#a", "en/goal#b"]
    assert wordings("en/goal.j2", "== b\nSecond\n== a\nFirst") == ["en/goal#b", "en/goal#a"]


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    def run():
        monkeypatch.setattr("sys.argv", ["coach", "templates", "check", str(tmp_path)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().err

    return run


def test_the_command_passes_a_partial_overlay_and_names_what_a_new_locale_lacks(command, tmp_path):
    assert "no templates" in command()[1]
    (tmp_path / "en").mkdir()
    (tmp_path / "en/goal.j2").write_text("Aim for {{ target }}")
    assert command() == (0, "")

    (tmp_path / "de").mkdir()
    (tmp_path / "de/goal.j2").write_text("Ziel:\n{{ traget }}")
    code, errors = command()
    assert code == 1
    for words in ("de/goal.j2, line 2", "lacks the kind anomaly", "de/words.toml"):
        assert words in errors


def test_a_folder_with_one_whole_language_must_have_its_others_whole(command, tmp_path):
    for path in [f"{locale}/{kind}.j2" for locale in ("en", "fr") for kind in KINDS]:
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text("Hello")
    (tmp_path / "fr/outlook.j2").unlink()
    code, errors = command()
    assert code == 1 and errors.count("lacks") == 1 and "fr lacks the kind outlook" in errors
