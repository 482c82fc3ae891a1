#!lua
-- Moves a room from one version to the next. Returns 1 if it is now at that version, else 0.
-- Each key after the room's is a list to append to, and has three more arguments.
-- Any arguments after those are pairs: a place in the history, and the entry that replaces its own.
local room = KEYS[1]
local previous, version, state, delta, slot, entry, ttl_ms, node, field, attachment =
  unpack(ARGV, 1, 10)

local current = redis.call('HGET', room, 'version') or ''
if current ~= previous then
  return current == version and 1 or 0
end

-- This comes before any write, because a script that fails isn't rolled back.
local listening = redis.call('PUBSUB', 'SHARDNUMSUB', room, room .. ':' .. node)

redis.call('HSET', room, 'version', version, 'state', state, slot, entry)
if field ~= '' then
  redis.call('HSET', room, field, attachment)
end
redis.call('PEXPIRE', room, ttl_ms)
for index = 2, #KEYS do
  local item, list_ttl_ms, alone = unpack(ARGV, 3 * index + 5, 3 * index + 7)
  if alone == '1' then
    redis.call('DEL', KEYS[index])
  end
  redis.call('RPUSH', KEYS[index], item)
  redis.call('PEXPIRE', KEYS[index], list_ttl_ms)
end
for index = 3 * #KEYS + 8, #ARGV, 2 do
  if redis.call('HEXISTS', room, ARGV[index]) == 1 then
    redis.call('HSET', room, ARGV[index], ARGV[index + 1])
  end
end

-- A node that is alone in the room would pay to receive its own commit, only to drop it.
local everyone, own = listening[2], listening[4]
if everyone > own then
  local kind, news = 'd', delta
  if delta == '' then
    kind, news = 'c', state
  end
  local lengths = struct.pack('>I4I4I4', #previous, #version, #news)
  redis.call('SPUBLISH', room, node .. kind .. lengths .. previous .. version .. news .. entry)
end
return 1
