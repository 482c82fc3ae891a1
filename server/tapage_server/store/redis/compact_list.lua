#!lua flags=allow-oom
-- Puts the arguments after a cursor in place of the items up to it, unless that cursor is lost.
local list = KEYS[1]
local length, stamp = tonumber(ARGV[1]), ARGV[2]

local kept = length > 0 and redis.call('LRANGE', list, length - 1, -1) or {}
if not kept[1] or string.sub(kept[1], 1, #stamp) ~= stamp then
  return
end
local ttl_ms = redis.call('PTTL', list)
redis.call('DEL', list)
for index = 3, #ARGV do
  redis.call('RPUSH', list, ARGV[index])
end
for index = 2, #kept do
  redis.call('RPUSH', list, kept[index])
end
redis.call('PEXPIRE', list, ttl_ms)
