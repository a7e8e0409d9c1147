"""The review page in Chromium."""

import wave

import pytest
from playwright.sync_api import expect

import planted
import storyseg
from storyseg import Transcript
from storyseg.writing.formats import FORMATS

pytestmark = pytest.mark.full


@pytest.fixture
def open_page(open_html, tmp_path):
    def opened(source=planted.BULLETIN, media=None, **options):
        storyseg.segment(source, **options).write(tmp_path / "page.html", media=media)
        return open_html(tmp_path / "page.html")

    return opened


def firsts(page):
    return page.eval_on_selector_all(
        ".heading", "all => all.map(each => Number(each.dataset.line))"
    )


def test_open_correct_save_and_train(open_page, tmp_path, cli):
    page = open_page(stories=6, min_words=50)
    before = firsts(page)
    page.locator(".line").nth(3).hover()
    page.locator(".line").nth(3).get_by_role("button").click()
    page.locator(".heading").nth(2).get_by_label("Start one line later").click()
    page.locator(".heading").last.get_by_label("Remove this boundary").click()
    page.locator(".heading").first.get_by_label("Kind").select_option("other")
    page.locator(".heading").nth(1).get_by_label("Title").fill("Floods")
    page.keyboard.press("Enter")
    corrected = [0, 3, before[1] + 1, *before[2:-1]]
    page.reload()
    assert firsts(page) == corrected

    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    (programme,) = storyseg.read_corpus(saved)
    assert (list(programme.boundaries), programme.kinds[0], programme.titles[1]) == (
        corrected[1:],
        "other",
        "Floods",
    )
    status, _, stderr = cli("train", saved, "--method", "fusion", "-o", tmp_path / "mine.storyseg")
    assert status == 0 and "the corpus has 1" in stderr


def test_the_keyboard_with_undo_and_redo(open_page):
    page = open_page(stories=2, min_words=50)
    before = firsts(page)
    for key in "jjb]ot":
        page.keyboard.press(key)
    page.keyboard.type("job")  # letters in a title are not commands
    page.keyboard.press("Escape")
    assert firsts(page) == [0, 3, before[1]]
    expect(page.get_by_label("Title").nth(1)).to_have_value("job")
    expect(page.get_by_label("Kind").nth(1)).to_have_value("other")
    for _ in range(4):
        page.keyboard.press("Control+z")
    assert firsts(page) == before
    page.keyboard.press("Control+Shift+z")
    assert firsts(page) == [0, 2, before[1]]


def test_search_and_doubts_lead_to_their_lines(open_page):
    page = open_page(model="bayesseg")
    page.keyboard.press("/")
    page.keyboard.type("PENGUIN")
    expect(page.locator("#hits")).to_have_text("1 of 4")
    expect(page.locator(".chosen mark")).to_be_in_viewport()
    doubt = page.locator("#doubts button", has_text="Near miss").first
    doubt.click()
    assert page.locator(".chosen span").inner_text() in doubt.inner_text()


def test_a_cut_has_the_confidence_of_the_result(open_page):
    page = open_page(granularity=3)
    stories = storyseg.segment(planted.BULLETIN, granularity=3).stories
    shown = page.locator("#doubts b", has_text="Cut").all_inner_texts()
    assert shown and set(shown) <= {f"Cut {story.confidence:.2f}" for story in stories}


def test_each_title_shows_where_it_came_from(open_page):
    page = open_page(titler=lambda text: "A headline" if "penguin" in text else None)
    facts = page.locator(".heading .facts")
    expect(facts.first).to_contain_text("quoted title")
    expect(facts.last).to_contain_text("written by a model")
    page.locator(".heading .title").first.fill("My own")
    page.keyboard.press("Enter")
    expect(facts.first).to_contain_text("given title")


def test_text_stays_text(open_page):
    text = "</script><script>throw 1</script><img src=x onerror='throw 2'> <!-- $title ${x}."
    page = open_page(Transcript.from_cues([text], id="<i>id</i>", given_blocks=True))
    assert (page.locator("h1").inner_text(), page.locator(".line span").inner_text()) == (
        "<i>id</i>",
        text,
    )
    assert page.locator("img, i").count() == 0


def test_a_click_plays_from_the_line(open_page, tmp_path):
    with wave.open(str(media := tmp_path / "my show #1.wav"), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000 * 300))
    page = open_page(media=media)
    page.locator(".line", has_text="Divers have found").click()
    expect(page.locator(".playing")).to_contain_text("Divers have found")
    assert page.evaluate("document.querySelector('audio').paused") is False


def test_a_three_hour_programme_at_phone_width(open_page):
    programme = planted.programme(0, stories=160)
    page = open_page(programme)
    page.set_viewport_size({"width": 360, "height": 700})
    assert programme.cues[-1].end > 3 * 3600 and page.locator(".line").count() == len(
        programme.cues
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def downloaded(page, button, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


@pytest.mark.parametrize("skip_other", [False, True])
def test_its_chapters_are_those_of_export_with_every_edit(
    open_page, open_html, tmp_path, cli, skip_other
):
    page = open_page(planted.programme(0, stories=60), model="bayesseg")
    for key in "jbjjjb":  # a unit too short for YouTube, and two without titles
        page.keyboard.press(key)
    page.get_by_label("Kind").nth(3).select_option("other")
    page.get_by_label("Title").nth(4).fill('Mine:  <b> & "10:30" --> 新\\闻\x85x')
    page.get_by_label("Leave out").set_checked(skip_other)
    saved, options = downloaded(page, "Save", tmp_path), ["--skip-other"] if skip_other else []
    for button, format in (("YouTube", "youtube"), ("WebVTT", "vtt"), ("Podcasting", "podcast")):
        assert (
            downloaded(page, button, tmp_path).read_text("utf-8")
            == cli("export", saved, "-f", format, *options)[1]
        )
    for format in FORMATS:
        assert "Mine" in cli("export", saved, "-f", format)[1]
    (result,) = storyseg.export(saved)
    assert [0, *result.boundaries] == firsts(page) and result.stories[3].kind == "other"
    result.write(tmp_path / "again.html")
    assert firsts(open_html(tmp_path / "again.html")) == firsts(page)
