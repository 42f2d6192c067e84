-- Plays any legal move. `math.random` is seeded, so a match can be repeated.
local bot = {}

---@param position Position
---@return Move
function bot.choose(position)
  local moves = position:moves()
  return moves[math.random(#moves)]
end

return bot
