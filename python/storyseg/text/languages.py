"""Language codes."""

from storyseg.errors import UsageError

AUTO = "auto"
UNKNOWN = "none"  # no stemmer and no list: right for Chinese, Japanese and Thai too

# ISO 639-1 → Snowball's name.
_STEMMED = dict(
    pair.split(":")
    for pair in """ar:arabic ca:catalan da:danish de:german el:greek en:english es:spanish eu:basque
    fi:finnish fr:french ga:irish hi:hindi hu:hungarian hy:armenian id:indonesian it:italian
    lt:lithuanian nb:norwegian ne:nepali nl:dutch no:norwegian pt:portuguese ro:romanian ru:russian
    sr:serbian sv:swedish ta:tamil tr:turkish yi:yiddish""".split()
)
_UNSTEMMED = {"zh", "ja", "th", "chinese", "japanese", "thai", UNKNOWN}


def language_name(code: str) -> str:
    """The name under which a model keeps the language `code`, such as de, pt-BR or german."""
    key = code.lower().replace("_", "-").partition("-")[0]
    if key in _UNSTEMMED:
        return UNKNOWN
    if key == AUTO or key in _STEMMED.values():
        return key
    if key not in _STEMMED:
        codes = ", ".join(sorted([*_STEMMED, "ja", "th", "zh"]))
        raise UsageError(f"unknown language {code!r}: use one of {codes}, or none for any other")
    return _STEMMED[key]
