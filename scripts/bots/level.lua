-- An opponent of your size. Its mistakes are a person's: it looks only so far, overlooks long chains, and often takes a
-- move that is nearly the best. It counts work and not time, so each level is the same on every machine. It races, and
-- never sits in another player's camp to deny the win.
local bot = {}

---@type Parameter[]
bot.parameters = {
  { name = "level", default = 3, min = 1, max = 6, about = "From 1, which a child can beat, to 6, the whole engine." },
}

---@class Level
---@field depth integer? how many plies it looks ahead; without it, as far as `nodes` reaches
---@field nodes integer the most positions that it looks at
---@field sight number the chance that it notices each hop of a chain after the first
---@field slack number in steps: a move that is this much worse is chosen e times less often

---@type Level[]
local LEVELS = {
  { depth = 1, nodes = 2000, sight = 0.8, slack = 1.6 },
  { depth = 2, nodes = 4000, sight = 0.86, slack = 1.35 },
  { depth = 2, nodes = 4000, sight = 0.95, slack = 0.44 },
  { nodes = 1000, sight = 0.97, slack = 0.38 },
  { nodes = 3200, sight = 1, slack = 0.15 },
  { nodes = 14000, sight = 1, slack = 0 },
}

--- How many moves it weighs against each other.
local CANDIDATES = 5

--- How many cells of its camp a player may lack, beside those that we hold, when our pieces must make way.
local NEARLY_THERE = 2

--- The cells of the other players' camps that are at least half filled, and of those that are nearly full.
---@param position Position
---@return table<Cell, boolean> closed, table<Cell, boolean> urgent
local function foreign_camps(position)
  local me, closed, urgent = position.to_move, {}, {}
  for _, player in ipairs(position.board.players) do
    local camp = player ~= me and position:camp(player) or {}
    local size, filled, ours = 0, 0, 0
    for cell in pairs(camp) do
      local owner = position:owner(cell)
      size = size + 1
      if owner == player then filled = filled + 1 end
      if owner == me then ours = ours + 1 end
    end
    if 2 * (filled + 1) >= size and filled > 0 then
      for cell in pairs(camp) do
        closed[cell] = true
        urgent[cell] = size - filled - ours <= NEARLY_THERE
      end
    end
  end
  return closed, urgent
end

--- The moves that pass a test; all of them if none does.
---@param moves Move[]
---@param test fun(move: Move): boolean?
---@return Move[]
local function preferring(moves, test)
  local passed = {}
  for _, move in ipairs(moves) do
    if test(move) then table.insert(passed, move) end
  end
  return #passed > 0 and passed or moves
end

--- It does not go back into a camp that its owner is filling, and leaves one that is nearly full. A win comes first.
---@param position Position
---@return Move[]
local function sporting_moves(position)
  local me, moves = position.to_move, position:moves()
  local closed, urgent = foreign_camps(position)
  if next(closed) == nil then return moves end

  local distance = position:distance(me)
  for _, move in ipairs(moves) do
    if position:after(move):winner() == position.board:team(me) then return { move } end
  end
  moves = preferring(moves, function(move) return closed[move.from] or not closed[move.to] end)
  moves = preferring(moves, function(move) return urgent[move.from] end)
  return preferring(moves, function(move)
    return urgent[move.from] and (not urgent[move.to] or position:after(move):distance(me) < distance)
  end)
end

---@param moves Move[]
---@param sight number
---@return Move[]
local function noticed_moves(moves, sight)
  local noticed = {}
  for _, move in ipairs(moves) do
    if math.random() < sight ^ (#move.path - 2) then table.insert(noticed, move) end
  end
  return #noticed > 0 and noticed or moves
end

---@param lines Line[] best first
---@param slack number
---@return Move
local function pick(lines, slack)
  local total, choice = 0, lines[1].move
  for _, line in ipairs(lines) do
    local weight = math.exp((line.score - lines[1].score) / slack)
    total = total + weight
    if math.random() * total < weight then choice = line.move end
  end
  return choice
end

---@param position Position
---@param context Context
---@return Move
function bot.choose(position, context)
  local level = LEVELS[context.params.level]
  local moves = sporting_moves(position)
  if level.slack == 0 then return (context:search { moves = moves, nodes = level.nodes }) end
  moves = noticed_moves(moves, level.sight)
  local _, _, found = context:search { moves = moves, depth = level.depth, nodes = level.nodes, lines = CANDIDATES }
  -- Nobody dawdles with a win in sight.
  return found.proved and found.move or pick(found.lines, level.slack)
end

return bot
