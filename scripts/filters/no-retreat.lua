-- Forbids moves that end more than `params.rows` rows back. The first player runs up the board, the others down.
local filter = {}

---@param position Position
---@param move Move
---@param params { rows: integer? }
---@return boolean
function filter.allow(position, move, params)
  local board = position.board
  local _, from = board:xy(move.from)
  local _, to = board:xy(move.to)
  local back = position:owner(move.from) == board.players[1] and to - from or from - to
  return back <= (params.rows or 0)
end

return filter
