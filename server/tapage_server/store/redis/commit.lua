#!lua
-- Moves a room from one version to the next. Returns 1 if it is now at that version, else 0.
-- Each key after the room's is a list to append to, and has three more arguments.
-- Any arguments after those are pairs: a place in the history, and the entry that replaces its own.
local room = KEYS[1]
local previous, version, state, parts, slot, entry, ttl_ms, node, field, attachment =
  unpack(ARGV, 1, 10)

local current = redis.call('HGET', room, 'version') or ''
if current ~= previous then
  return current == version and 1 or 0
end

-- This comes before any write, because a script that fails isn't rolled back.
local listening = redis.call('PUBSUB', 'SHARDNUMSUB', room, room .. ':' .. node)

local fields = { 'version', version, slot, entry }
if state ~= '' then
  for _, name in ipairs(redis.call('HKEYS', room)) do
    if string.sub(name, 1, 1) == '.' then
      redis.call('HDEL', room, name)
    end
  end
  fields[5], fields[6] = 'state', state
end
local at = 1
while at <= #parts do
  local name_length, length, name_at = struct.unpack('>I2I4', parts, at)
  local part_at = name_at + name_length
  local name = '.' .. string.sub(parts, name_at, part_at - 1)
  at = part_at + length
  if length == 0 then
    redis.call('HDEL', room, name)
  else
    fields[#fields + 1] = name
    fields[#fields + 1] = string.sub(parts, part_at, at - 1)
  end
end
redis.call('HSET', room, unpack(fields))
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
  local lengths = struct.pack('>I4I4I4I4', #previous, #version, #state, #parts)
  redis.call('SPUBLISH', room, node .. 'p' .. lengths .. previous .. version .. state .. parts .. entry)
end
return 1
