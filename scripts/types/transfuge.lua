---@meta
-- Transfuge's Lua interface, for editors that use the Lua language server. This file is never run.

---@alias Cell string a cell's name, such as "a1"
---@alias Player string a player's name
---@alias Symbol string a piece's letter or digit
---@alias Direction "n"|"ne"|"e"|"se"|"s"|"sw"|"w"|"nw"

---@class Board
---@field cells Cell[] in reading order
---@field players Player[] in turn order
---@field symbols table<Symbol, { player: Player?, kind: string }> a shared piece has no player
local Board = {}

--- From 0 at the top left; y grows downward. On `hex` and `diamond`, x counts half cells.
---@param cell Cell
---@return number x, number y
function Board:xy(cell) end

--- By the lattice, whatever the pieces' rules.
---@param cell Cell
---@return Cell[]
function Board:neighbors(cell) end

--- The cells in one direction, nearest first.
---@param cell Cell
---@param direction Direction
---@return Cell[]
function Board:ray(cell, direction) end

--- Where half a turn of the board takes the cell, if there is a cell there.
---@param cell Cell
---@return Cell?
function Board:opposite(cell) end

--- The name under which a player wins: its team's, or its own.
---@param player Player
---@return string
function Board:team(player) end

--- The cells of a named zone, or of "all", "home", "camp" or "last_row".
---@param name string
---@param player Player? needed unless the zone is alike for all
---@return Cell[]
function Board:zone(name, player) end

--- `tostring(move)` gives the notation.
---@class Move
---@field from Cell? nil for a pass or a placing
---@field to Cell? nil for a pass or a removal
---@field path Cell[] the first cell and each landing
---@field captures Cell[]
---@field symbol Symbol? the piece that moves, is placed or is removed
---@field label string? from a rules script

--- A position never changes.
---@class Position
---@field board Board
---@field to_move Player nil in a `free` puzzle
local Position = {}

---@param cell Cell
---@return Symbol?
function Position:at(cell) end

--- nil for an empty cell, and for a shared piece.
---@param cell Cell
---@return Player?
function Position:owner(cell) end

--- In reading order; everyone's if `player` is nil.
---@param player Player?
---@return Cell[]
function Position:pieces(player) end

--- How many pieces with that symbol are still to be placed.
---@param symbol Symbol
---@return integer
function Position:reserve(symbol) end

--- From captures. 0 unless the game has `stuck: scores`, or a goal, filter or rules script.
---@param player Player
---@return integer
function Position:score(player) end

--- One of the rules script's `vars`.
---@param name string
---@return integer
function Position:var(name) end

--- Where the player's pieces start.
---@param player Player
---@return table<Cell, Symbol>
function Position:home(player) end

--- Where the player's pieces must end.
---@param player Player
---@return table<Cell, Symbol>
function Position:camp(player) end

--- In a fixed order. One pass when stuck; none once the game has ended.
---@return Move[]
function Position:moves() end

--- The move with that notation; nil if it is illegal.
---@param text string
---@return Move?
function Position:move(text) end

---@param move Move|string
---@return Position
function Position:after(move) end

--- The winning player's or team's name.
---@return string?
function Position:winner() end

--- Equal for equal pieces, counters and turn.
---@return string
function Position:key() end

--- The least total of steps that fills the player's camp, ignoring other pieces.
--- 0 without a camp; `math.huge` if it cannot be filled.
---@param player Player
---@return number
function Position:distance(player) end

---@class Context
---@field params table<string, any> from `NAME:key=value`
---@field ply integer the moves played so far, by all players
---@field memory table plain data of this seat, kept through the game, undo and reloads
local Context = {}

--- In seconds. With `--nodes` it counts work instead.
---@return number
function Context:time_left() end

--- How often the position has arisen in this game.
---@param position Position
---@return integer
function Context:seen(position) end

---@class SearchOptions
---@field evaluate? fun(position: Position, player: Player): number in place of the engine's own; higher is better for `player`
---@field bonus? fun(position: Position, player: Player): number in steps, added to the engine's own evaluation
---@field tables? table<string, table<Cell, number>> steps for a symbol on a cell, counted for its owner
---@field depth? integer
---@field seconds? number
---@field nodes? integer so much work, in place of the move's time
---@field position? Position in place of the one on the board
---@field moves? (Move|string)[] choose among these alone
---@field lines? integer how many of the best moves to score

---@class Line
---@field move Move
---@field score number for the player to move
---@field chance number from 0 to 1; a draw is an equal share
---@field proved boolean the score is a forced win or loss
---@field line Move[] `move`, and the best play after it

---@class Found: Line
---@field lines Line[] best first
---@field depth integer no win within so many plies was missed
---@field selective_depth integer how far it followed the best lines
---@field positions integer

--- The engine's game search. A forced win or loss scores beyond plus or minus 1e11.
---@param options SearchOptions?
---@return Move move, number score, Found found
function Context:search(options) end

--- The engine's own evaluation, without a search, for `player` or else for this bot.
---@param position Position
---@param player Player?
---@return number score, number chance
function Context:evaluate(position, player) end

--- Plays random moves to the end of the game. Returns nothing if the time is up first.
---@param position Position
---@return string? winner a team or a player; nil for a draw
---@return integer? plies
function Context:playout(position) end

--- Draws on the board, until the next move.
---@param way Move|Cell[]
---@param color string? a CSS name, or "#rrggbb"
function Context:arrow(way, color) end

--- Writes on a cell, until the next move.
---@param cell Cell
---@param text string|number
---@param color string?
function Context:label(cell, text, color) end

--- The shortest way found to fill the own camp while the others stand still.
---@param options { seconds: number? }?
---@return Move[]? moves, boolean? proved
function Context:solve(options) end

--- The window shows it as a control, and `context.params` has its value.
---@class Parameter
---@field name string
---@field default number|boolean|string a number is whole if it and its limits are written so
---@field min? number
---@field max? number
---@field choices? string[]
---@field about? string

---@class Bot
---@field parameters? Parameter[]
---@field choose fun(position: Position, context: Context): Move|string

---@class Setup
---@field setup fun(board: Board, params: table): table<Cell, Symbol>

---@class Goal
---@field reached? fun(position: Position, player: Player?, params: table): boolean
---@field targets? fun(board: Board, params: table): table<Cell, Symbol>[]
---@field estimate? fun(position: Position, params: table): number never more than the moves still needed

---@class Filter
---@field allow fun(position: Position, move: Move, params: table): boolean

--- A move that a rules script makes up. It needs a `base` or a `path`, and must change something.
---@class MoveTable
---@field base? Move one of the given moves, which is played first
---@field path? Cell[] without `base`: the cells that a person clicks. It moves nothing by itself
---@field set? table<Cell, Symbol> what those cells hold afterwards; "." for nothing
---@field vars? table<string, integer> their values afterwards
---@field again? boolean the same player moves next
---@field label? string a word that tells it from other moves with the same path

---@class Rules
---@field about? string|string[]|(fun(params: table): string|string[]) sentences for the Rules window
---@field vars? table<string, integer> up to 16, each with its start from 0 to 65535
---@field moves? fun(position: Position, moves: Move[], params: table): (Move|MoveTable)[]
---@field outcome? fun(position: Position, params: table): Player|"draw"|nil, string?
---@field evaluate? fun(position: Position, player: Player, params: table): number in steps; higher is better for `player`
