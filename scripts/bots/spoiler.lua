-- Races like `greedy`, but keeps one piece at home on purpose, so that the opponent's camp can never be filled.
-- Play it to see whether a variant's rules allow that.
local race = require("race")
local bot = {}

--- The own piece at home that has the fewest neighbours: the one deepest in the corner.
---@param position Position
---@return Cell?
local function sitter(position)
  local best, fewest = nil, math.huge
  for cell in pairs(position:home(position.to_move)) do
    local neighbors = #position.board:neighbors(cell)
    if position:owner(cell) == position.to_move and neighbors < fewest then best, fewest = cell, neighbors end
  end
  return best
end

---@param position Position
---@param context Context
---@return Move
function bot.choose(position, context)
  local me, stays = position.to_move, sitter(position)
  local best, least = nil, math.huge
  for _, move in ipairs(position:moves()) do
    local after = position:after(move)
    local cost = race.distance(after, me) + 3 * context:seen(after) + (move.from == stays and race.WIN or 0)
    if cost < least then best, least = move, cost end
  end
  return best
end

return bot
