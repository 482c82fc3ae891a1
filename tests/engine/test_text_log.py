"""A text log's indexes, against a search of the whole list."""

from hypothesis import given
from hypothesis import strategies as st

from tapage_server.engine.text_log import TextLog

TEXTS = st.text("abc", min_size=1, max_size=2)
LISTS = st.lists(TEXTS, max_size=6).map(tuple)
EDITS = (str.strip, lambda text: text.replace("b", "a"), lambda text: "•" if "c" in text else text)


def letters(text):
    return text


def add_version(versions, back, step):
    """Returns one of the versions, and the new one that follows it."""
    earlier = versions[-1 - back % len(versions)]
    if isinstance(step, str):
        log = earlier.appended(step, most=4)
    else:
        log = earlier.followed_by(step, earlier.start + back % 3)
    versions.append(log)
    return earlier, log


@given(LISTS, LISTS, st.integers(0, 6))
def test_what_came_since_makes_the_new_list_from_the_old(old, new, start):
    if moved := TextLog.of(()).followed_by(new, start).since(old, 0):
        assert (*old[moved[0] :], *moved[1]) == new


def test_what_came_since_is_found_past_texts_that_are_alike():
    old = TextLog.of(("•••", "•••", "a"))
    assert old.appended("b", most=3).since(old, 0) == (1, ("b",))
    assert old.edited(str.upper).since(old, 0) is None


@given(st.lists(st.tuples(st.integers(0), TEXTS | LISTS), max_size=12))
def test_any_version_finds_its_own_texts_whichever_was_read_last(steps):
    # A commit that loses a race leaves the index at a version that is then abandoned.
    versions = [TextLog.of(())]
    for back, step in steps:
        earlier, log = add_version(versions, back, step)
        for version in (log, log.edited(lambda text: text.replace("b", "a")), earlier):
            index, having = version.indexed_by(letters), [text for text in version if "a" in text]
            assert (index.find("a"), index.count("a")) == (having[::-1], len(having))


@given(st.lists(st.tuples(st.integers(0), TEXTS | LISTS, st.sampled_from(EDITS)), max_size=20))
def test_any_version_is_edited_as_its_texts_are_whatever_was_edited_before(steps):
    versions = [TextLog.of(())]
    for back, step, edit in steps:
        _, log = add_version(versions, back, step)
        assert log.edited(edit) == tuple(map(edit, log))
