#!lua flags=allow-oom
-- Queues a job, or replaces the one of this id if `overwrite` is 1.
local dues, payloads = KEYS[1], KEYS[2]
local id, payload, due, overwrite = unpack(ARGV)

if overwrite == '1' or redis.call('HEXISTS', payloads, id) == 0 then
  redis.call('HSET', payloads, id, payload)
  redis.call('ZADD', dues, due, id)
end
