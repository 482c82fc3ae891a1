#!lua
-- Appends any item, and has the list expire with its room.
-- Returns where its reading starts, which is 0 if the cursor is lost, and the items from there on.
local room, list = KEYS[1], KEYS[2]
local length, stamp, item = tonumber(ARGV[1]), ARGV[2], ARGV[3]

local ttl_ms = redis.call('PTTL', room)
local last = length > 0 and redis.call('LRANGE', list, length - 1, length - 1)[1]
local start = ttl_ms > 0 and last and string.sub(last, 1, #stamp) == stamp and length or 0
if item ~= '' then
  redis.call('RPUSH', list, item)
end
-- A room that is gone has a negative time to live, which deletes the list.
redis.call('PEXPIRE', list, ttl_ms)
return { start, redis.call('LRANGE', list, start, -1) }
