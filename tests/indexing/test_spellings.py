"""A word is found however it is spelt, and another word is not."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import storyseg
from storyseg import Segmentation, Story
from storyseg.native import core

TEXTS = {
    "iran": "Iran agreed to a ceasefire, and the prime minister welcomed it.",
    "israel": "Israel says that the cease-fire with Iran is holding.",
    "spaced": "There is talk of a cease fire. They were not able to say more by e-mail.",
    "kyiv": "President Zelensky met the nurses.",
    "lviv": "It was a notable day for Zelenskyy and for one nurse.",
    "franco": "El gobierno de la nación exhumó a Franco en el día de las elecciones.",
    "francia": "El presidente francés dice que en Francia no hay una elección franca para el año que viene.",
    "lentils": "दाल महंगी है",
    "heart": "मेरा दिल खुश है",
    "white": "สีขาว",
    "news": "ข่าววันนี้",
    "athens": "Η Αθήνα είναι μεγάλη",
    "poland": "Łódź, Diyarbakır, Straße, ＮＨＫのﾆｭｰｽ",
    "arabic": "الفَتْرَة طويلة في أمريكا",
    "korona": "The korona virus is back.",
    "moscow": "Он сказал, что в Москве и на Украине всё не так, как было у них.",
    "munich": "Die Stadt München hat sich mit dem Land auf einen Plan geeinigt, der nicht neu ist.",
    "party": "He is a Democrat, as William is.",
    "parties": "So are the other Democrats, said Serena Williams.",
    "health": "The WHO and the U.S. agreed in ۱۴۰۲.",
    "pronouns": "It is for those who told us.",
    "seoul": "대통령이 서울에서 말했다",
}


def indexed(folder, texts):
    results = [
        Segmentation(id, None, "m", "0", (), [Story(0, 0, 9, None, None, text=text)])
        for id, text in texts.items()
    ]
    storyseg.index(results, folder / "a.db")
    return folder / "a.db"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return indexed(tmp_path_factory.mktemp("spellings"), TEXTS)


@pytest.mark.parametrize(
    "query, ids",
    [
        ("Israel OR Zelensky", "israel kyiv"),
        ('"prime minister" OR "is holding"', "iran israel"),
        ("Iran welcomed OR holding", "iran israel"),
        ("Israel or Iran", "israel"),
        ("OR", ""),
        ("Zelensk*", "kyiv lviv"),
        ('"president zel"*', "kyiv"),
        ("ceasefire", "iran israel spaced"),
        ("cease-fire", "iran israel spaced"),
        ("cease-fire Iran", "iran israel"),
        ("email", "spaced"),
        ("notable", "lviv"),
        ("Nurses", "kyiv lviv"),
        ('"nurse"', "lviv"),
        ("Franco", "franco"),
        ("franco", "franco"),
        ("eleccion", "francia franco"),
        ("दिल", "heart"),
        ("दाल", "lentils"),
        ("ข่าว", "news"),
        ("ขาว", "white"),
        ("αθηνα", "athens"),
        ("ΑΘΗΝΑ", "athens"),
        ("lodz DİYARBAKIR strasse NHK ニュース", "poland"),
        ("الفترة امريكا", "arabic"),
        ("서울", "seoul"),
        ("Москва", "moscow"),
        ("Muenchen", "munich"),
        ("Democrat", "parties party"),
        ("William", "party"),
        ("ceasefire*", "iran israel spaced"),
        ("Israel OR", "israel"),
        ("WHO US 1402", "health"),
        ("who", "health pronouns"),
        ("Corona", ""),
    ],
)
def test_a_query(index, query, ids):
    assert sorted(hit["id"] for hit in storyseg.search(index, query)) == ids.split()


def test_near_spellings_are_named(cli, index):
    status, stdout, stderr = cli("search", index, "Corona", "virus")
    assert (status, stdout, stderr) == (
        0,
        "",
        "No story matches Corona virus; for Corona, the index has korona\n",
    )


def test_a_removed_programme_leaves_no_word_behind(cli, tmp_path):
    index = indexed(tmp_path, {name: TEXTS[name] for name in ("korona", "israel", "iran")})
    storyseg.index([], index, remove=["korona", "israel"])
    assert cli("search", index, "Corona")[2] == "No story matches Corona\n"
    assert [hit["id"] for hit in storyseg.search(index, "cease-fire Iran")] == ["iran"]


def test_a_snippet_shows_the_words_as_they_were_written(tmp_path):
    text = f"Łódź {'and so on ' * 30}the trams of Łódź {'and so forth ' * 30}"
    [hit] = storyseg.search(indexed(tmp_path, {"a": text}), "lodz tram")
    assert hit["snippet"].startswith("…") and "the trams of Łódź" in hit["snippet"]


@given(st.text("abcÉéñÜçăşέΩёЖ12 ,.-'", max_size=30))
def test_folding_matches_its_twin(text):
    letters = (
        c for c in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(c)
    )
    words = "".join(c if c.isalnum() else " " for c in letters).replace("ς", "σ").split()
    for form in ("NFC", "NFD"):
        assert core.Folded(unicodedata.normalize(form, text)).words == " ".join(words)
