format: 1
name: "Le transfuge, mini, game 1"
seats: [person, greedy]
record:
  name: "Le transfuge, mini"
  about: "Five pieces a side, for a game of two minutes."
  board: {lattice: diamond, rows: [3, 2, 3, 2, 3, 2, 3]}
  players: [light, dark]
  pieces:
    large: {symbols: [L, D]}
    small: {symbols: [l, d], size: 0.7}
  moves:
    - step: all
    - {jump: all, span: run}
  start: |
    D D D
     d d
    . . .
     . .
    . . .
     l l
    L L L
  goal: opposite
  rules:
    filter:
      script: filter/main-script
      params: {rows: 1}
  scripts:
    filter/main-script: |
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
lines:
  - moves: a1-b3 c7-b5
  - from: {line: 1, move: 0}
    moves: b1-b3 a7-b5
    comments: {2: "A side line: #2"}
current: {line: 2, move: 2}
