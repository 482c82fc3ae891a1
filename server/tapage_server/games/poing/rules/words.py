"""Judging a proposal's words: a certain repeat is refused, and any doubt is left to the fists."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from tapage_protocol.v1.poing.view import Card, WarningKind, WordWarning
from tapage_protocol.v1.room import Language
from tapage_server.engine.folding import fold, split_words, strip_accents
from tapage_server.engine.give_away import spells
from tapage_server.engine.text_log import TextLog

MAX_WARNINGS = 5

_FEW_WORDS = 5
"""Up to this many words, every part of a proposal can be looked up."""


def find_repeat(text: str, said: Sequence[str], language: Language) -> str | None:
    """The latest earlier proposal that `text` certainly repeats."""
    phrase = _phrase(text, language)
    for earlier in TextLog.of(said).indexed_by(_keys, language).find([phrase.unaccented]):
        other = _phrase(earlier, language)
        if phrase.exact == other.exact and _likeness(phrase, other) is None:
            return earlier
    return None


def doubts(
    text: str, said: Sequence[str], table: Sequence[Card], language: Language
) -> tuple[WordWarning, ...]:
    """The warnings about `text`: those about cards, then earlier proposals, latest first."""
    phrase = _phrase(text, language)
    warnings = list(_card_doubts(phrase, table, language))
    for earlier in dict.fromkeys(_perhaps_alike(phrase, said, language)):
        if len(warnings) >= MAX_WARNINGS:
            break
        if kind := _likeness(phrase, _phrase(earlier, language)):
            warnings.append(WordWarning(kind, earlier))
    return tuple(warnings[:MAX_WARNINGS])


def quotes(text: str, answer: str, language: Language) -> bool:
    """Whether `text` holds all the meaningful words of `answer`, or spells it."""
    phrase = _phrase(answer, language)
    typed = split_words(strip_accents(fold(text)))
    singulars = [singular(word, language) for word in typed]
    spelt = spells(typed, phrase.unaccented) or spells(singulars, phrase.singular)
    return spelt or phrase.words.issubset(singulars)


def singular(word: str, language: Language) -> str:
    """What a folded word and its plural have in common. It needn't be a word."""
    return _singular(word, _GRAMMARS[language])


@dataclass(frozen=True, slots=True)
class _Grammar:
    """What the comparisons know of a language."""

    article: re.Pattern[str]
    """A leading article. The group that matches, if any, names its gender."""
    links: frozenset[str]
    """Words that only join others. Accents count: `de` is one, and `dé` is not."""
    fillers: frozenset[str]
    """Words that say nothing on a card, though they may in a proposal: a watering can."""
    irregular: Mapping[str, str]
    """The singulars that `plural` would get wrong."""
    plural: re.Pattern[str]
    """An ending to drop, so that a singular and its plural meet. The rest needn't be a word."""
    endings: tuple[tuple[str, str], ...]
    """Other inflections: an ending, and what the base word has instead."""


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _paired(pairs: str) -> tuple[tuple[str, str], ...]:
    return tuple((pair.partition(">")[0], pair.partition(">")[2]) for pair in pairs.split())


_GRAMMARS: dict[Language, _Grammar] = {
    "en": _Grammar(
        article=re.compile(r"(?:an?|the|some)\s"),
        links=_listed("a an and at by for from in of on or s some the to with"),
        fillers=_listed(
            """all along already any are around as away be been behind between but can could d
            does doesn down every had has have if into is it its least less might more most mostly
            much nearly never no not now off often once one out probably quite rarely rather
            somebody somewhere surely t than that them then this through too under up usually ve
            very when while without would you your"""
        ),
        irregular=dict(
            _paired(
                """atlases>atlas cacti>cactus calves>calf children>child dice>die elves>elf
                feet>foot flies>fly fries>fry fungi>fungus gases>gas geese>goose halves>half
                hooves>hoof knives>knife leaves>leaf lenses>lens lice>louse lives>life loaves>loaf
                mice>mouse oxen>ox people>person quizzes>quiz scarves>scarf shelves>shelf skies>sky
                spies>spy teeth>tooth thieves>thief wives>wife wolves>wolf"""
            )
        ),
        plural=re.compile(
            r"""(?: (?<=ss|ch|sh) es? | (?<=[xo]) es?  # glasses, boxes, and so axe with axes
                | (?<=u) s(?:es?)?                     # bus, buses; house, houses
                | (?<=\w\w[^aeiou]) (?:ies?|y)         # berry, berries; cookie, cookies
                | (?<=m) [ae]n                         # snowman, snowmen
                | (?<=\w[^s]) s )$""",
            re.VERBOSE,
        ),
        endings=_paired("ing> ing>e ed> ed>e er> er>e est> est>e ier> iest> ied> en> ish>"),
    ),
    "fr": _Grammar(
        article=re.compile(r"(?:(?P<m>le|un|du)|(?P<f>la|une|de\s+la)|les|des)\s|(?:de\s+)?l['\s]"),
        links=_listed("a à au aux avec d dans de des du en et l la le les ou pour sans sur un une"),
        fillers=_listed(
            """assez aucun aussi bien c ça ce cette chez comme déjà depuis dessus elle entre est
            être faire fait feraient ferait il même moins n ne on par parfois pas peu peut plus
            plutôt pourrait presque qu quand que quelqu quelque qui rarement s sa se ses son sous
            souvent sûrement t ta ton tout toute toutes très trop tu y"""
        ),
        irregular=dict(
            _paired(
                """aux>au bonshommes>bonhomme cieux>ciel coraux>corail emaux>email mesdames>madame
                messieurs>monsieur travaux>travail vitraux>vitrail yeux>oeil"""
            )
        ),
        # The first branch makes cheval meet chevaux, and tuyau tuyaux.
        plural=re.compile(r"(?:(?<=\wa)(?:ls?|u[sx]?)|(?<=u)x|(?<=\w\w)s)$"),
        endings=_paired(
            """e> se> sse> ee> er> ere> ant> ante> ent> erait> ait> che>c gue>g ve>f ce> ale>a
            elle>ea olle>ou"""
        ),
    ),
}

# Within a number, punctuation has a meaning: 1.5, 1/2, -5.
_NUMBER = re.compile(r"(?:(?<!\w)[-−])?\d+(?:[.,/⁄:]\d+)*")
LONE_LETTER = re.compile(r"(?<!\w)(?<!\w['’])[^\W\d_](?!['’]?\w)")


@dataclass(frozen=True, slots=True)
class _Phrase:
    """A proposal without its article, spaces or punctuation, folded more and more loosely."""

    gender: str | None
    exact: str
    marks: str
    """The punctuation within its numbers."""
    unaccented: str
    singular: str
    with_article: str
    """Unaccented, in case what looks like an article is the start of the word."""
    words: frozenset[str]
    """Its meaningful words, unaccented and singular. Never empty."""

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.unaccented, self.singular, self.with_article


def _keys(text: str, language: Language) -> tuple[str, ...]:
    """What an earlier proposal is found by: its spellings, each of its words, and all of them."""
    phrase = _phrase(text, language)
    return (*phrase.spellings, *map(_having, phrase.words), _made_of(phrase.words))


def _having(word: str) -> str:
    return f"with {word}"


def _made_of(words: Iterable[str]) -> str:
    return " ".join(("only", *sorted(words)))


def _perhaps_alike(phrase: _Phrase, said: Sequence[str], language: Language) -> list[str]:
    """Every earlier proposal that has a `_likeness` to this one, and few others. Latest first."""
    index, words = TextLog.of(said).indexed_by(_keys, language), phrase.words
    if len(words) > _FEW_WORDS:
        return index.find([*phrase.spellings, *map(_having, words)])
    # One that has all of these words has the rarest.
    rarest = min(map(_having, words), key=index.count)
    parts = (part for size in range(1, len(words)) for part in combinations(words, size))
    return index.find([*phrase.spellings, rarest, *map(_made_of, parts)])


@lru_cache(maxsize=4096)
def _phrase(text: str, language: Language) -> _Phrase:
    grammar = _GRAMMARS[language]
    folded = fold(text)
    # Punctuation counts when there is nothing else, and so does an article.
    whole = split_words(folded) or ["".join(folded.split())]
    article = grammar.article.match(folded, folded.find(whole[0]))
    rest = split_words(folded[article.end() :]) if article else []
    words = rest or whole
    singulars = [_singular(word, grammar) for word in words]
    meaningful = {s for word, s in zip(words, singulars, strict=True) if word not in grammar.links}
    if rest or not meaningful:
        # What follows an article is no link: "un de rouge" is a die that lost its accent.
        meaningful.add(singulars[0])
    return _Phrase(
        gender=article.lastgroup if article and rest else None,
        exact="".join(words),
        marks=re.sub(r"\d", "", "".join(_NUMBER.findall(folded))).replace(",", "."),
        unaccented=strip_accents("".join(words)),
        singular="".join(singulars),
        with_article=strip_accents("".join(whole)),
        words=frozenset(meaningful),
    )


def _singular(word: str, grammar: _Grammar) -> str:
    word = strip_accents(word)
    return grammar.plural.sub("", grammar.irregular.get(word, word), count=1)


def _genders_differ(one: _Phrase, other: _Phrase) -> bool:
    return bool(one.gender and other.gender and one.gender != other.gender)


def _likeness(one: _Phrase, other: _Phrase) -> WarningKind | None:
    """The closest way in which two phrases are alike, short of a certain repeat."""
    if one.exact == other.exact:
        if one.marks != other.marks:
            return "spelling"
        return "gender" if _genders_differ(one, other) else None
    if one.unaccented == other.unaccented:
        return "accent"
    if one.singular == other.singular:
        return "plural"
    if one.with_article in (other.with_article, other.unaccented):
        return "spelling"
    if one.unaccented == other.with_article:
        return "spelling"
    if one.words <= other.words or other.words <= one.words:
        return "variation"
    return None


def _card_doubts(
    phrase: _Phrase, table: Sequence[Card], language: Language
) -> Iterator[WordWarning]:
    grammar = _GRAMMARS[language]
    bases = {base for word in phrase.words for base in _bases(word, grammar)}
    for card in table:
        if card.color == "purple":
            letters = LONE_LETTER.findall(unicodedata.normalize("NFC", card.text))
            if letters and strip_accents(fold(letters[-1])) not in phrase.unaccented:
                yield WordWarning("missing_letter", letters[-1])
        elif not bases.isdisjoint(_card_bases(card.text, language)):
            yield WordWarning("quotes_card", card.text)


@lru_cache(maxsize=1024)
def _card_bases(text: str, language: Language) -> frozenset[str]:
    grammar = _GRAMMARS[language]
    words = set(split_words(fold(text))) - grammar.links - grammar.fillers
    return frozenset(base for word in words for base in _bases(_singular(word, grammar), grammar))


def _bases(word: str, grammar: _Grammar) -> Iterator[str]:
    """`word`, and each word that it might be an inflection of."""
    yield word
    for ending, replacement in grammar.endings:
        if word.endswith(ending) and len(base := word.removesuffix(ending) + replacement) >= 3:
            yield base
            if base[-1] == base[-2]:  # big, bigger; violet, violette
                yield base[:-1]
