"""What the server read in a deck, as `preview_deck` answers."""

from msgspec import Struct, field


class DeckProblem(Struct, frozen=True):
    """Why a deck, or one of its rows, would be refused."""

    message: str
    """A sentence in English that names the cause."""
    translations: dict[str, str]
    """`message` by language, such as `fr`."""


class DeckRow(Struct, frozen=True, omit_defaults=True):
    """One row of a deck, as it was read. Each text is cut to 140 characters."""

    number: int
    """Its row in the file, or its position if it has no line of its own. `deck_drop` takes it."""
    text: str
    """The card's name or criterion."""
    details: dict[str, str] = field(default_factory=dict)
    """The card's other fields that hold something, such as `color` or `description`."""
    repeats: int | None = None
    """The first row with the same card. Only the first that isn't dropped is dealt."""
    problem: DeckProblem | None = None
    """Why it can't be a card. The deck is refused unless this row is dropped."""


class DeckColumn(Struct, frozen=True):
    """One place that the cards can be taken from."""

    id: str
    """For `deck_column`: a position from `1`, `line` for whole lines, or `cells` for every cell.
    In a workbook of several sheets, `2/` is the second and `2/3` its third column."""
    header: str
    """Its header, its key in JSON, or its sheet's name. Empty if it has none."""
    sample: str
    """Its first value, or nothing."""


class DeckPreview(Struct, frozen=True):
    """A deck as the server reads it."""

    rows: tuple[DeckRow, ...]
    """In the file's order. They stop at 2,100, or at the 50th with a `problem`."""
    columns: tuple[DeckColumn, ...]
    """The ways to read the file. There may be none to choose from."""
    column: str | None
    """The id of the one that `rows` come from."""
    problem: DeckProblem | None
    """Why `configure` would refuse the deck with no row dropped, or null."""
