import re
from dataclasses import fields, replace
from pathlib import Path

import pytest

from table_assistant.core.errors import InputError
from table_assistant.formats.settings import Settings, default_settings_path, load_settings

PROJECT = Path(__file__).parents[2]
SAMPLE = PROJECT / "tests" / "samples" / "settings-1.toml"
KEYS = {field.name for field in fields(Settings)}


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "settings.toml").write_bytes(text.encode(encoding))
        return load_settings(tmp_path / "settings.toml")

    return load


def test_the_stored_sample_opens():
    assert load_settings(SAMPLE) == Settings(
        camera="webcam",
        webcam=2,
        mains_hz=60,
        focus_cm=85,
        next_pin=17,
        back_pin=27,
        up_pin=22,
        down_pin=23,
        debounce_ms=20,
        hold_ms=1200,
        buzzer_pin=13,
        sound=False,
        fullscreen=True,
        rotation=270,
        language="ko",
        rules=SAMPLE.with_name("house.toml"),
        profile=SAMPLE.with_name("taught"),
    )


def test_only_the_users_own_file_may_be_absent(tmp_path):
    assert load_settings() == Settings()
    with pytest.raises(InputError, match=r"gone\.toml"):
        load_settings(tmp_path / "gone.toml")
    default_settings_path().parent.mkdir(parents=True)
    default_settings_path().write_text("rotation = 90")
    assert load_settings().rotation == 90


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_an_untidy_file_means_the_same_as_a_clean_one(load, encoding):
    untidy = 'Camera = " PI "\r\nNEXT-PIN = "GPIO 17"\r\nmains_hz = 60.0\r\nrotation = "90"\r\n'
    untidy += 'sound = "Off"\r\nlanguage = "한국어"\r\nbuzzer_pin = "None"'
    clean = Settings(camera="pi", next_pin=17, mains_hz=60, rotation=90, sound=False, language="ko")
    assert load(untidy, encoding) == clean


def test_paths_count_from_the_file_or_from_home(load, tmp_path):
    settings = load('camera = "films/night.mp4"\nrules = "~/규칙.toml"')
    assert (settings.camera, settings.rules) == (str(tmp_path / "films/night.mp4"), Path.home() / "규칙.toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rotaton = 90", "unknown key 'rotaton'.*'rotation'"),
        ("rotation = 45", "rotation: 45 is not one of 0, 90, 180, 270"),
        ("sound = true\nSOUND = false", "given twice"),
        ("mains_hz = 55", "mains_hz: 55 is not one of"),
        ("next_pin = 29", "next_pin: there is no usable GPIO 29.*header"),
        ("next_pin = 6", "next_pin: GPIO 6 is also back_pin"),
        ("buzzer_pin = 26", "buzzer_pin: GPIO 26 is also down_pin"),
        ("up_pin = true", "up_pin: expected a number"),
        ("debounce_ms = 200", "debounce_ms: 200 is too high"),
        ('camera = "webcan"', "camera: unknown camera 'webcan'.*'webcam'"),
        ("camera = 0", "camera: unknown camera '0'.*'webcam'"),
        ('camera = "pi."', "camera: unknown camera 'pi.'.*'pi'"),
        ('language = "fr"', "language: unknown language 'fr'"),
        ("format = 2\nholograms = true", "format 2 is later"),
    ],
)
def test_a_slip_is_refused_by_name(load, text, message):
    with pytest.raises(InputError, match=rf"settings\.toml: .*{message}"):
        load(text)


def test_the_installed_file_shows_every_key_with_its_true_default(load):
    text = (PROJECT / "hardware" / "settings.toml").read_text()
    uncommented = re.sub(r"^# (?=\w+ = )", "", text, flags=re.MULTILINE)
    assert set(re.findall(r"^(\w+) = ", uncommented, re.MULTILINE)) == KEYS | {"format"}
    assert load(text) == load(uncommented) == replace(Settings(), fullscreen=True)


def test_the_manual_gives_every_key_with_its_true_default(load):
    rows = re.findall(
        r"^\| `(\w+)` \| `(.+?)` \|", (PROJECT / "docs" / "settings.md").read_text(), re.MULTILINE
    )
    assert {key for key, _ in rows} == KEYS | {"format"}
    assert load("\n".join(f"{key} = {default}" for key, default in rows)) == Settings()


@pytest.mark.parametrize(
    "typed",
    [r"C:\Users\me\rules.toml", r"D:\games\my.toml", r"C:\backup", r"..\new\rules.toml", "C:\\rules\\"],
)
@pytest.mark.parametrize(("name", "form"), [("s.toml", 'rules = "{}"\n'), ("s.json", '{{"camera": "{}"}}')])
def test_a_windows_path_in_double_quotes_is_told_how_to_write_it(tmp_path, typed, name, form):
    (tmp_path / name).write_text(form.format(typed))
    with pytest.raises(InputError, match="write / between folders"):
        load_settings(tmp_path / name)
