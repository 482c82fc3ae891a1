#!lua flags=allow-oom
-- Puts a name after all the others, unless it is there, and drops those older than `ttl_ms`.
-- A position is the time in microseconds, or one more than the last if that is higher.
local index, last = KEYS[1], KEYS[2]
local name, now, ttl_ms = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local position = string.format('%.0f', math.max(now * 1000, (redis.call('GET', last) or 0) + 1))
redis.call('ZREMRANGEBYSCORE', index, '-inf', string.format('%.0f', (now - ttl_ms) * 1000))
redis.call('ZADD', index, 'NX', position, name)
redis.call('PEXPIRE', index, ttl_ms)
redis.call('SET', last, position, 'PX', ttl_ms)
