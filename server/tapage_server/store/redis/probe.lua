#!lua flags=allow-oom
-- Runs each command that the store needs on scratch keys, and deletes them.
-- Returns nil, or the first command that failed and its error: Redis's own error may not name it.
local room, list, record, index, jobs, name, ranking = unpack(KEYS)

-- DEL comes first, so that nothing is written unless it can be removed.
local commands = {
  { 'DEL', unpack(KEYS) },
  { 'HSET', room, 'a', 1 },
  { 'HGET', room, 'a' },
  { 'HMGET', room, 'a' },
  { 'HKEYS', room },
  { 'PEXPIRE', room, 1000 },
  { 'PTTL', room },
  { 'RPUSH', list, 1 },
  { 'LRANGE', list, 0, -1 },
  { 'SET', record, 1 },
  { 'GET', name },
  { 'ZADD', index, 1, 'a' },
  { 'ZRANGE', ranking, 0, -1 },
  { 'ZSCORE', index, 'a' },
  { 'ZCARD', index },
  { 'ZCOUNT', index, 0, 1 },
  { 'ZREM', index, 'a' },
  { 'ZREMRANGEBYSCORE', index, 0, 1 },
  { 'PEXPIREAT', index, 1 },
  { 'HEXISTS', jobs, 'a' },
  { 'HDEL', jobs, 'a' },
  { 'PUBSUB', 'SHARDNUMSUB', room },
  { 'SPUBLISH', room, '' },
}

local failure = false
for _, command in ipairs(commands) do
  local reply = redis.pcall(unpack(command))
  if type(reply) == 'table' and reply.err then
    failure = { command[1] == 'PUBSUB' and 'PUBSUB SHARDNUMSUB' or command[1], reply.err }
    break
  end
end
redis.pcall('DEL', unpack(KEYS))
return failure
