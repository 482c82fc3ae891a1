"""Each store's contents, read behind the server's back."""

import re
import sqlite3
import zlib
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from redis import Redis

from testkit.redis import RedisServer

ZLIB_HEADER = re.compile(b"\x78[\x01\x5e\x9c\xda]")


@dataclass
class Contents:
    queues: set
    """Those that have a job."""
    records: dict
    places: dict
    """All the bytes, by where they are."""


class Sqlite:
    nodes = 1

    def __init__(self, stack):
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="tapage-walk-")))
        self.file = folder / "tapage.sqlite"
        self.flags = "--data", folder

    def read(self):
        files = self._files()
        while files != (files := self._files()):
            pass
        with self._copy(files) as db:
            queues = {queue for (queue,) in db.execute("SELECT queue FROM jobs")}
            records = dict(db.execute("SELECT name, value FROM records"))
            # A long row is cut over several pages, where it can't be inflated.
            rows = {
                f"table {table}": b"\0".join(
                    cell if isinstance(cell, bytes) else str(cell).encode()
                    for row in db.execute(f"SELECT * FROM {table}")
                    for cell in row
                )
                for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            }
        return Contents(queues, records, files | rows)

    def make_jobs_due(self):
        """Closing empties the log, so the files are put back as they were just before."""
        with closing(sqlite3.connect(self.file, isolation_level=None)) as db:
            db.execute("PRAGMA secure_delete = ON")
            db.execute("UPDATE jobs SET due = 0")
            files = self._files()
        for name, content in files.items():
            self.file.with_name(name).write_bytes(content)

    def _files(self):
        paths = self.file, self.file.with_name("tapage.sqlite-wal")
        return {path.name: path.read_bytes() for path in paths}

    @contextmanager
    def _copy(self, files):
        """A reader of the real files would hold back the server's purge."""
        with TemporaryDirectory(prefix="tapage-walk-") as folder:
            for name, content in files.items():
                Path(folder, name).write_bytes(content)
            with closing(sqlite3.connect(Path(folder, self.file.name))) as db:
                db.execute("PRAGMA synchronous = OFF")
                yield db


class TwoNodesOnRedis:
    nodes = 2
    DUMP = """
        local readers = {
          string = { 'GET' }, hash = { 'HGETALL' }, list = { 'LRANGE', 0, -1 },
          zset = { 'ZRANGE', 0, -1 }, set = { 'SMEMBERS' },
        }
        local all = {}
        for _, key in ipairs(redis.call('KEYS', '*')) do
          local reader = readers[redis.call('TYPE', key).ok]
          local value = redis.call(reader[1], key, unpack(reader, 2))
          all[#all + 1] = { key, type(value) == 'table' and table.concat(value, '\\0') or value }
        end
        return all
    """

    def __init__(self, stack):
        server = stack.enter_context(RedisServer())
        self.redis = stack.enter_context(Redis.from_url(server.url))
        self.flags = "--redis", server.url

    def read(self):
        values = {key.decode(): value for key, value in self.redis.eval(self.DUMP, 0)}
        queues = {key[13:-1] for key in values if re.fullmatch(r"tapage:jobs:\{.*\}", key)}
        records = {key[15:-1]: values[key] for key in values if key.startswith("tapage:record:")}
        places = {key: key.encode() + b"\0" + value for key, value in values.items()}
        return Contents(queues, records, places)

    def make_jobs_due(self):
        for queue in self.redis.keys("tapage:jobs:{*}"):
            for job in self.redis.zrange(queue, 0, -1):
                self.redis.zadd(queue, {job: 0}, xx=True)


STORES = {"sqlite": Sqlite, "redis": TwoNodesOnRedis}


def inflated(content):
    """All that can be read of the zlib streams in these bytes, even of one that is cut short."""
    pieces = []
    for header in ZLIB_HEADER.finditer(content):
        stream, at = zlib.decompressobj(), header.start()
        with suppress(zlib.error):
            while at < len(content) and not stream.eof:
                pieces.append(stream.decompress(content[at : (at := at + 128)]))
    return b"".join(pieces)
