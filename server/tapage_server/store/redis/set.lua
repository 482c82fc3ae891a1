#!lua flags=allow-oom
-- SET, which a full Redis takes only from a script.
redis.call('SET', KEYS[1], unpack(ARGV))
