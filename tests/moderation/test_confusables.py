"""Names that look alike are one name, and names that merely resemble each other are two."""

import pytest

from tapage_server.moderation.confusables import look_alike


@pytest.mark.parametrize(
    "blank",
    "\u3164\uffa0\u115f\u2800\u034f\u200b\u2060\u180e\u200a\u17b5\ufe0f\U000e0020\U000e0100\U0001d159",
    ids=ascii,
)
def test_a_character_that_draws_nothing_changes_nothing(blank):
    for name in (f"Ana Li{blank}", f"{blank}Ana Li", f"A{blank}na Li", f"Ana{blank}Li"):
        assert look_alike(name, "Ana Li")


@pytest.mark.parametrize(
    ("name", "copy"),
    [
        ("Ana", "\u0410na"),
        ("Ana", "\u0391\u039d\u0391"),
        ("Ana", "\u13aan\u0251"),
        ("Ana", "𝐀𝐧𝐚"),
        ("Bob", "\u0412\u041e\u0412"),
        ("Bob", "B0b"),
        ("Ian", "\u0406an"),
        ("ian", "\u0406an"),
        ("Ian", "lan"),
        ("Alice", "AIice"),
        ("Alice", "Al\u0131ce"),
        ("Alice", "Ali\u0307ce"),
        ("Zoé", "Zo\u0435\u0301"),
        ("Zoé", "Zoé\u0301"),
        ("Zoé", "Zoe\u034f\u0301"),
        ("Jean-Luc", "Jean\u2011Luc"),
        ("Вера", "вера"),
        ("力", "カ"),
    ],
    ids=ascii,
)
def test_a_copy_in_other_characters_is_the_same_name(name, copy):
    assert look_alike(name, copy) and look_alike(copy, name)


@pytest.mark.parametrize(
    "names",
    [
        "Zoe Zoé Zoë",
        "Ian Lan",
        "Mila Mia",
        "Neil Neli",
        "Ana Anna Анна",
        "Søren Soren",
        "🦊 🐸",
        "猫 描",
    ],
)
def test_names_that_can_be_told_apart_are_different(names):
    first, *others = names.split()
    assert not any(look_alike(first, other) for other in others)
