"""Which spans of a passage could stand alone, by spaCy's parse. The parser is not shipped.

The labels are those of Universal Dependencies, and of ClearNLP and Stanford for English and Chinese.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

import spacy
from spacy.tokens import Doc, Token

PARSERS = {"en": "en_core_web_sm", "zh": "zh_core_web_sm"}
PARSERS |= {code: f"{code}_core_news_md" for code in ("de", "es", "fr", "it", "nl", "pt")}
PHRASE, CLAUSE = 1, 2

# German's are the TIGER labels.
_SUBJECTS = set("nsubj nsubjpass nsubj:pass sb".split())
_MAY_GO_AFTER = set(
    "prep nmod relcl acl acl:relcl appos conj cc advcl advmod obl obl:mod obl:tmod npadvmod punct "
    "parataxis dep intj discourse mnr rc cd cj app par mo".split()
)
_MAY_GO_BEFORE = set(
    "prep advcl advmod obl obl:mod npadvmod punct parataxis dep intj discourse cc ju nmod:tmod".split()
)
_MAY_GO_BEFORE_NOUN = _MAY_GO_BEFORE | set(
    "det predet poss det:poss case cop mark nsubj aux amod nummod nk acl nmod:assmod".split()
)
_PARTS_OF_A_WORD = set("compound compound:nn flat flat:name fixed pnc name".split())
_NEEDED_PREPOSITIONS = {"of", "de", "del", "du", "des", "d'", "di", "van", "do", "da"}
_PRONOUNS = set(
    "i you we he she it they me us him her them my your our this these those there here like "
    "his its their something anything stuff thing things "
    "ich du wir ihr yo je nous vous 我 你 我们 你们 他们 他 她 它 这 那 这个 那个 这种 这些 就是".split()
)
_VAGUE = set(
    "lot lots kind sort bit couple bunch number part side terms way other same 一些 一个 一种".split()
)
_BAD_ENDS = {"ADP", "AUX", "CCONJ", "SCONJ", "DET", "PART", "PRON", "INTJ"}
_BAD_STARTS = _BAD_ENDS | {"ADV"}


def parsed(language: str, passages: list[list[str]]) -> Iterator[Doc]:
    parser = spacy.load(PARSERS[language], exclude=["ner", "lemmatizer"])
    return parser.pipe(("".join(pieces) for pieces in passages), batch_size=256)


def well_formed(pieces: list[str], doc: Doc, longest: int) -> Iterator[tuple[int, int, int]]:
    """The first piece, the last piece and the sort of each such span."""
    places = [0, *accumulate(map(len, pieces))]
    firsts, lasts = {}, {}
    for token in doc:
        if not (token.is_punct or token.is_space):
            before = doc.text[: token.idx].rstrip("\"“‘'(¿¡«《")
            after = doc.text[token.idx + len(token) :].lstrip("\"”’').,;:!?»》%")
            firsts.setdefault(len(before), token.i)
            lasts[len(doc.text) - len(after)] = token.i
    for first in range(len(pieces)):
        if (start := firsts.get(places[first])) is None:
            continue
        for last in range(first, min(first + longest, len(pieces))):
            end = lasts.get(places[last] + len(pieces[last].rstrip()))
            if end is not None and end >= start and (sort := _sort_of(doc, start, end)):
                yield first, last, sort


def _sort_of(doc: Doc, first: int, last: int) -> int:
    if doc[last].pos_ in _BAD_ENDS and doc[last].dep_ != "prt":
        return 0
    tokens = [token for token in doc[first : last + 1] if not token.is_punct]
    heads = [t for t in tokens if t.head.i == t.i or not first <= t.head.i <= last]
    if len(heads) != 1 or any(t.lower_ in _PRONOUNS or t.pos_ == "INTJ" for t in tokens):
        return 0
    (head,) = heads
    is_list = any(token.pos_ == "CCONJ" for token in tokens)
    if doc[first].lower_ in _VAGUE or (
        not is_list and any(t.text in ",;:，" for t in doc[first:last])
    ):
        return 0
    subjects = [c for c in head.children if c.dep_ in _SUBJECTS and first <= c.i <= last]
    if subjects:
        is_whole = head.dep_ == "ROOT" and subjects[0].pos_ in ("NOUN", "PROPN")
        is_whole &= doc[first].pos_ not in _BAD_STARTS - {"DET"} and not doc.text.endswith("?")
        return CLAUSE if is_whole and _is_complete(tokens, first, last, None) else 0
    is_noun = head.pos_ in ("NOUN", "PROPN") and head.dep_ not in _PARTS_OF_A_WORD
    is_noun &= doc[first].pos_ not in _BAD_STARTS and not any(
        child.dep_ == "cop" and first <= child.i <= last for child in head.children
    )
    return PHRASE if is_noun and _is_complete(tokens, first, last, head) else 0


def _is_complete(tokens: list[Token], first: int, last: int, noun: Token | None) -> bool:
    """Whether all that the span leaves out can be spared. `noun` is its head, if a phrase."""
    for token in tokens:
        for child in token.children:
            if child.i > last and not _may_go_after(child, last):
                return False
            # A clause may lose its first article, as a headline does.
            opens = token.i == first or (noun is not None and token.head.i >= first)
            spared = _MAY_GO_BEFORE | {"det"} if opens else _MAY_GO_BEFORE
            if token == noun:
                spared = _MAY_GO_BEFORE_NOUN
            if child.i < first and child.dep_ not in spared:
                return False
    return True


def _may_go_after(child: Token, last: int) -> bool:
    opening = child.left_edge
    follows_at_once = opening.i == last + 1
    if child.head.pos_ in ("VERB", "ADJ", "AUX") and child.head.i == last and follows_at_once:
        return child.dep_ == "punct"  # "nurses agreed" is seldom all that was said
    is_needed = follows_at_once and (opening.lower_ in _NEEDED_PREPOSITIONS or opening.text == "-")
    return child.dep_ in _MAY_GO_AFTER and not is_needed
