-- Puts each symbol of `params.pieces` on a random empty cell. `params.seed` decides which.
local script = {}

---@param board Board
---@param params { pieces: string }
---@return table<Cell, Symbol>
function script.setup(board, params)
  local empty, placed = board.cells, {}
  for symbol in tostring(params.pieces):gmatch(utf8.charpattern) do
    assert(#empty > 0, "there are more pieces than cells")
    placed[table.remove(empty, math.random(#empty))] = symbol
  end
  return placed
end

return script
