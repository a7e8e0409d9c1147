"""Language codes."""

from storyseg.errors import UsageError

AUTO = "auto"
UNKNOWN = "none"  # no stemmer and no list: right for Chinese, Japanese and Thai too


def _by_code(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


# ISO 639 → Snowball's name.
_STEMMED = _by_code(
    """ar:arabic ca:catalan cs:czech da:danish de:german el:greek en:english es:spanish eu:basque
    fa:persian fi:finnish fr:french ga:irish hi:hindi hu:hungarian hy:armenian id:indonesian
    it:italian lt:lithuanian nb:norwegian ne:nepali nl:dutch no:norwegian pl:polish pt:portuguese
    ro:romanian ru:russian sr:serbian sv:swedish ta:tamil tr:turkish yi:yiddish"""
)
# A model may have function words for these too.
_NAMES = _STEMMED | _by_code(
    "bn:bengali fil:filipino he:hebrew tl:filipino uk:ukrainian ur:urdu vi:vietnamese"
)
_BY_CHARACTERS = _by_code("ja:japanese ko:korean th:thai zh:chinese")


def language_name(code: str) -> str:
    """The name under which a model keeps the language `code`, such as de, pt-BR or german."""
    key = code.lower().replace("_", "-").partition("-")[0]
    if key in (UNKNOWN, *_BY_CHARACTERS, *_BY_CHARACTERS.values()):
        return UNKNOWN
    if key == AUTO or key in _NAMES.values():
        return key
    if key not in _NAMES:
        codes = ", ".join(sorted(_NAMES | _BY_CHARACTERS))
        raise UsageError(f"unknown language {code!r}: use one of {codes}, or none for any other")
    return _NAMES[key]


def has_stemmer(name: str) -> bool:
    return name in _STEMMED.values()
