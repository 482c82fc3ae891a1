#!lua flags=allow-oom
-- Gives a name its score until `ttl_ms` from now, and drops some of the names that have expired.
local ranking, expiries = KEYS[1], KEYS[2]
local name, score, now, ttl_ms = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])

for _, expired in ipairs(redis.call('ZRANGE', expiries, '-inf', now, 'BYSCORE', 'LIMIT', 0, 100)) do
  redis.call('ZREM', ranking, expired)
  redis.call('ZREM', expiries, expired)
end
redis.call('ZADD', ranking, score, name)
redis.call('ZADD', expiries, now + ttl_ms, name)
-- Both keys expire when their last name does.
local last = redis.call('ZRANGE', expiries, -1, -1, 'WITHSCORES')[2]
redis.call('PEXPIREAT', ranking, last)
redis.call('PEXPIREAT', expiries, last)
