-- Any straight line of `params.length` pieces with the symbol `params.symbol`.
local goal = {}

---@param board Board
---@param params { symbol: Symbol, length: integer }
---@return table<Cell, Symbol>[]
function goal.targets(board, params)
  local targets = {}
  for _, first in ipairs(board.cells) do
    for _, direction in ipairs { "e", "se", "s", "sw" } do
      local ray = board:ray(first, direction)
      if #ray >= params.length - 1 then
        local target = { [first] = params.symbol }
        for index = 1, params.length - 1 do target[ray[index]] = params.symbol end
        targets[#targets + 1] = target
      end
    end
  end
  return targets
end

return goal
