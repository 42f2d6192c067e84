-- Save this file, and the running game uses it for its next move. `print` writes to the console.
local bot = {}

--- How good a position is for `player`: higher is better.
---@param position Position
---@param player Player
---@return number
local function evaluate(position, player)
  return -position:distance(player)
end

---@param position Position
---@param context Context
---@return Move
function bot.choose(position, context)
  local move, score = context:search { evaluate = evaluate, depth = 3 }
  print(position.to_move, "expects", score)
  return move
end

return bot
