#!lua flags=allow-oom
-- Counts a room towards the cap for `ttl_ms`. Returns 0 if there are `most` others already, else 1.
local room_count, room_ids = KEYS[1], KEYS[2]
local room, now, ttl_ms, most = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])

for _, expired in ipairs(redis.call('ZRANGE', room_count, '-inf', now, 'BYSCORE')) do
  redis.call('ZREM', room_count, expired)
  redis.call('ZREM', room_ids, expired)
end
if most and not redis.call('ZSCORE', room_count, room) and redis.call('ZCARD', room_count) >= most then
  return 0
end
redis.call('ZADD', room_count, now + ttl_ms, room)
redis.call('ZADD', room_ids, 0, room)
-- Both keys expire when their last room does.
local last = redis.call('ZRANGE', room_count, -1, -1, 'WITHSCORES')[2]
redis.call('PEXPIREAT', room_count, last)
redis.call('PEXPIREAT', room_ids, last)
return 1
