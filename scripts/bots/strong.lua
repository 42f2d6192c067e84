-- The engine's own search, and near the end the solver, which finishes the race by a shortest way.
local bot = {}

--- The solver is asked once the pieces are this few steps from the camp, on average.
local NEAR = 2.0

---@param position Position
---@param player Player
---@return boolean
local function is_near_the_end(position, player)
  local cells = 0
  for cell in pairs(position:camp(player)) do
    local owner = position:owner(cell)
    if owner and owner ~= player then return false end -- the solver expects the others to stand still
    cells = cells + 1
  end
  return cells > 0 and position:distance(player) <= NEAR * cells
end

--- What is left of the last plan, if it still fills the camp now that the others have moved.
---@param position Position
---@param memory { plan: string[]?, at: string? }
---@return string[]?
local function old_plan(position, memory)
  if memory.plan and #memory.plan > 0 and memory.at == table.concat(position:pieces(position.to_move), " ") then
    return position:move(memory.plan[1]) and memory.plan or nil
  end
end

---@param position Position
---@param context Context
---@return Move|string
function bot.choose(position, context)
  local me, memory = position.to_move, context.memory
  if is_near_the_end(position, me) then
    local plan = old_plan(position, memory)
    local found = context:solve { seconds = 0.7 * context:time_left() }
    if found and #found > 0 and (not plan or #found <= #plan) then
      plan = {}
      for index, move in ipairs(found) do plan[index] = tostring(move) end
    end
    -- The search knows what the solver does not: a forced win, and moves that lose at once.
    local searched, score = context:search()
    if plan and math.abs(score) < 1e9 and context:seen(position:after(plan[1])) == 0 then
      local move = table.remove(plan, 1)
      memory.plan, memory.at = plan, table.concat(position:after(move):pieces(me), " ")
      return move
    end
    memory.plan = nil
    return searched
  end
  return (context:search())
end

return bot
