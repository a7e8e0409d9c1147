"""What was plainly misread is an error, and prose never is."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import storyseg
from storyseg import InputError, Transcript
from storyseg.native import core
from storyseg.reading.table import FORMAT_NAMES, FORMATS, reader_function

LINES = [f"The {thing} was mended at last." for thing in "pier roof gate bell road dam".split()]


def numbered(template):
    return "\n".join(template.format(text=text, n=n) for n, text in enumerate(LINES))


MISREAD = {
    "stamps in braces": numbered("{{00:0{n}:15}}~{text}"),
    "stamps behind a log level": numbered("INFO 7 t=00:0{n}:15.20 {text}"),
    "tags": numbered('{text} <seg id="{n}">so</seg>'),
    "links": numbered("{text} https://example.com/{n}"),
    "a key for times": json.dumps(
        [{"speaker": "A", "text": text, "media_time_code": n} for n, text in enumerate(LINES)]
    ),
}
PROSE = [
    "[1, 2, 3] is a list",
    '{"a": 1} is an object, and so on',
    "time, words, patience\n1, 2, 3 and off we go\n4, 5, 6 and back again",
    "Well, yes, I think so.\nNo, no, never again.",
    "Room A 10 12 chairs\nRoom B 14 16 tables\nRoom C 18 20 lamps",
    "<html> opens a page.",
    "WEBVTT is a format for captions.",
    "In a caption file,\n00:00:01,000 --> 00:00:02,000\nis a timing line.",
    *(MISREAD[name] for name in ("stamps in braces", "tags", "links")),
]


@pytest.mark.parametrize("name", MISREAD)
def test_a_misread_file_is_an_error_that_says_how_to_insist(write, name):
    path, format = write("a", MISREAD[name]), "json" if "key" in name else "text"
    with pytest.raises(InputError, match=rf"misread.*(line 1\b|media_time_code).*-format {format}"):
        storyseg.read(path)
    assert all(line in storyseg.read(path, input_format=format).text for line in LINES)


def test_in_a_batch_it_is_a_failure(cli, write, tmp_path):
    write("in/good.txt", "\n".join(LINES))
    write("in/log.txt", MISREAD["stamps in braces"])
    status, stdout, stderr = cli("batch", tmp_path / "in", "-o", tmp_path / "out", "--workers", 1)
    assert status and "1 failed" in stdout + stderr


@pytest.mark.parametrize(
    "template",
    [
        "The bus left at 1{n}:15",
        "1{n}:30 is when {text}",
        "John 3:1{n} {text}",
        "{text} See https://example.com/{n} for more of it.",
        "{text} There is more at https://example.com/{n}",
        "---\nAnn: {text}\nBo: So I hear.\n---",
        "Harbour\nHarbour news {n}: {text}",
        "What the f**k is this s**t, and 2*3*{n} in __init__.py?",
        "Time, text, and tide wait for no man.\n1, 2, {n} said the class.",
        "WEBVTT is a format for captions. {text}",
        "Write </p> to close it. {text}",
        "19{n}0s music was loud. {text}",
    ],
)
def test_prose_about_times_verses_and_code_passes(write, template):
    prose = numbered(template)
    assert storyseg.read(write("a", prose)).text.split() == prose.split()


@pytest.mark.parametrize("prose", PROSE)
def test_a_string_of_prose_keeps_every_word(prose):
    assert Transcript.from_text(prose).text.split() == prose.split()


@given(st.text(alphabet='[]{}<>",:;|\t\n 0123ab-.*#', min_size=1, max_size=60))
def test_a_string_is_never_refused(text):
    assert isinstance(Transcript.from_text(text).text, str)


def test_the_table_names_real_functions_and_the_help_follows_it(cli):
    names = [name for each in FORMATS for name in (each.recognises, each.parse) if name]
    assert all(callable(reader_function(name)) for name in names)
    assert all(name in cli("segment", "--help")[1] for name in FORMAT_NAMES)
    assert all(f"`{name}`" in storyseg.read.__doc__ for name in FORMAT_NAMES)


json_values = st.recursive(
    st.none() | st.integers(0, 3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=12,
)


@given(st.lists(json_values), st.lists(st.sampled_from("abc") | st.integers(-3, 3), max_size=3))
def test_a_column_is_what_each_item_has_at_its_path(items, path):
    def dug(value):
        try:
            for step in path:
                value = value[step]
        except (LookupError, TypeError):
            return None
        return value

    assert core.columns_of(items, [tuple(path), None]) == [tuple(map(dug, items)), None]


@given(st.lists(st.dictionaries(st.sampled_from("abc"), st.none() | st.integers(0, 3))))
def test_a_sample_is_the_first_value_of_each_key(items):
    def first(key):
        return next((item[key] for item in items if item.get(key) is not None), None)

    assert core.sample_values(items) == {key: first(key) for item in items for key in item}


@given(st.integers(0, 23), st.integers(0, 59), st.integers(0, 59), st.integers(0, 999))
def test_a_time_is_read_however_a_cell_spells_it(hours, minutes, seconds, thousandths):
    time, rest = (
        3600 * hours + 60 * minutes + seconds + thousandths / 1000,
        f"{seconds:02}.{thousandths:03}",
    )
    spellings = [
        f"{hours}:{minutes:02}:{rest}",
        f"[{60 * hours + minutes}:{rest.replace('.', ',')}]",
        f"{60 * hours + minutes}:{rest.replace('.', ':')}",
        f"PT{hours}H{minutes}M{rest}S",
        f"2020-01-02T{hours:02}:{minutes:02}:{rest}Z",
        f"{hours % 12 or 12}:{minutes:02}:{rest} {'PM' if hours > 11 else 'am'}",
        f"{time:.3f}s",
        f"{time:.8e}",
    ]
    for cell in spellings:
        recording, _ = core.read_columns(
            [("a",), (cell,), None, None, None], False, None, None, [None] * 5
        )
        assert recording.tidied().row(0)[1] == pytest.approx(time, abs=1e-3), cell
