"""What a stage's store holds for its audiences."""


def stored(stage):
    lists = stage.store._shared.lists.items()
    ours = (kept for name, kept in lists if name.split(":")[1] in ("votes", "guesses"))
    return b"".join(item for kept in ours for item in kept.items)
