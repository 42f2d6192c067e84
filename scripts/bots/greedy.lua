-- Plays the move that brings its pieces nearest to their camp.
local bot = {}

---@param position Position
---@return Move
function bot.choose(position)
  local me, best, least = position.to_move, nil, math.huge
  for _, move in ipairs(position:moves()) do
    local distance = position:after(move):distance(me)
    -- `not best` covers games in which the camp can no longer be filled.
    if not best or distance < least then best, least = move, distance end
  end
  return best
end

return bot
