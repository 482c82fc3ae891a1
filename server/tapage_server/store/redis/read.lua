#!lua flags=no-writes
-- Returns a room's version, its state, its parts, then its entries from `since` on. Nil if it is gone.
local room = KEYS[1]
local ring, since = tonumber(ARGV[1]), tonumber(ARGV[2])

local reply = redis.call('HMGET', room, 'version', 'state')
if not reply[1] then
  return false
end

local parts = {}
for _, name in ipairs(redis.call('HKEYS', room)) do
  if string.sub(name, 1, 1) == '.' then
    parts[#parts + 1] = string.sub(name, 2)
    parts[#parts + 1] = redis.call('HGET', room, name)
  end
end
reply[3] = parts
if since then
  local latest = tonumber(string.match(reply[1], '^[^:]+'))
  for seq = math.max(since, latest - ring + 1), latest do
    -- A new room has fewer entries than the ring has fields.
    reply[#reply + 1] = redis.call('HGET', room, seq % ring) or nil
  end
end
return reply
