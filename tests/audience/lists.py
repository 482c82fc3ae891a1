"""What a stage's store holds for its audiences."""


def stored(stage):
    lists = stage.store._shared.lists.items()
    ours = (kept for name, kept in lists if name.split(":")[1] in ("votes", "guesses", "lines"))
    return b"".join(item for kept in ours for item in kept.items)


def follower(live, kind):
    return next(one for one in live.followers if type(one) is kind)
