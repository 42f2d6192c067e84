-- The engine's search with an evaluation written in Lua: change `evaluate` to try your own ideas.
-- Parameter: `depth`, to search so far rather than until the time is up.
local race = require("race")
local bot = {}

---@param position Position
---@param player Player
---@return number score higher is better for `player`
local function evaluate(position, player)
  return race.lead(position, player)
end

---@param context Context
---@return Move
function bot.choose(_, context)
  local move = context:search { evaluate = evaluate, depth = context.params.depth }
  return move
end

return bot
