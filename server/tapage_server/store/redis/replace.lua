#!lua flags=allow-oom
-- Changes a record and keeps its expiry. Returns 0 if it doesn't hold what is expected, else 1.
local record = KEYS[1]
local expected, value = unpack(ARGV)

if redis.call('GET', record) ~= expected then
  return 0
end
redis.call('SET', record, value, 'KEEPTTL')
return 1
