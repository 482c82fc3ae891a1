"""The Lua scripts, and how to run one on a Redis that may have forgotten it."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from tapage_server.store.redis.connection import Argument, UnknownScript
from tapage_server.store.redis.deployment import Deployment


class Script:
    """A script whose keys are all in one cluster slot."""

    def __init__(self, name: str, flags: bytes = b"") -> None:
        source = files(__package__).joinpath(name).read_bytes()
        self.source = source.replace(b"#!lua", b"#!lua flags=" + flags, 1) if flags else source
        self._sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest().encode()

    async def run(self, redis: Deployment, keys: Sequence[bytes], *arguments: Argument) -> Any:
        try:
            return await redis.call(keys[0], (b"EVALSHA", self._sha, len(keys), *keys, *arguments))
        except UnknownScript:
            # Safe to resend: Redis has said that it ran nothing. EVAL also caches the script.
            return await redis.call(keys[0], (b"EVAL", self.source, len(keys), *keys, *arguments))


COMMIT = Script("commit.lua")
COMMIT_EVEN_IF_FULL = Script("commit.lua", b"allow-oom")
SET_EVEN_IF_FULL = Script("set.lua")
REPLACE = Script("replace.lua")
READ = Script("read.lua")
FOLLOW_LIST = Script("follow_list.lua")
FOLLOW_LIST_EVEN_IF_FULL = Script("follow_list.lua", b"allow-oom")
COMPACT_LIST = Script("compact_list.lua")
CLAIM = Script("claim.lua")
RELEASE = Script("release.lua")
COUNT_ROOM = Script("count_room.lua")
ADD_TO_INDEX = Script("add_to_index.lua")
SET_SCORE = Script("set_score.lua")
PUT_JOB = Script("put_job.lua")
TAKE_JOBS = Script("take_jobs.lua")
FINISH_JOB = Script("finish_job.lua")
PROBE = Script("probe.lua")
ALL = (
    COMMIT,
    COMMIT_EVEN_IF_FULL,
    SET_EVEN_IF_FULL,
    REPLACE,
    READ,
    FOLLOW_LIST,
    FOLLOW_LIST_EVEN_IF_FULL,
    COMPACT_LIST,
    CLAIM,
    RELEASE,
    COUNT_ROOM,
    ADD_TO_INDEX,
    SET_SCORE,
    PUT_JOB,
    TAKE_JOBS,
    FINISH_JOB,
)
