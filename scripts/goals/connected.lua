-- Reached when the pieces (a player's, or all in a puzzle) form one group of neighbours.
local goal = {}

---@param position Position
---@param player Player?
---@return boolean
function goal.reached(position, player)
  local pieces, apart = position:pieces(player), {}
  for index = 2, #pieces do apart[pieces[index]] = true end
  local group = { pieces[1] }
  for _, cell in ipairs(group) do -- the list grows as it is walked
    for _, neighbor in ipairs(position.board:neighbors(cell)) do
      if apart[neighbor] then
        apart[neighbor], group[#group + 1] = nil, neighbor
      end
    end
  end
  return #group == #pieces
end

return goal
