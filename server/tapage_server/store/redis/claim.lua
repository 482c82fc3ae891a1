#!lua flags=allow-oom
-- Gives a name to a holder, or renews it. Returns 0 if another has it, else 1.
local name = KEYS[1]
local holder, ttl_ms = unpack(ARGV)

local current = redis.call('GET', name)
if current and current ~= holder then
  return 0
end
redis.call('SET', name, holder, 'PX', ttl_ms)
return 1
