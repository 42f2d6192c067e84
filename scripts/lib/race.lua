-- What several bots need to know about a race. Use it with `local race = require("race")`.
local race = {}

race.WIN = 1e6

--- `position:distance`, but finite, so that it can be subtracted.
---@param position Position
---@param player Player
---@return number
function race.distance(position, player)
  return math.min(position:distance(player), 10000)
end

--- How many steps `player` is ahead of the best opponent; plus or minus `WIN` once the game is decided.
---@param position Position
---@param player Player
---@return number
function race.lead(position, player)
  local board, winner = position.board, position:winner()
  local team = board:team(player)
  if winner then return winner == team and race.WIN or -race.WIN end
  local nearest = 10000
  for _, other in ipairs(board.players) do
    if board:team(other) ~= team then nearest = math.min(nearest, race.distance(position, other)) end
  end
  return nearest - race.distance(position, player)
end

return race
