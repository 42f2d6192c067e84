board: {lattice: square, rows: [3, 3, 7, 7, 7, 3, 3]}
players: [white, black]
pieces:
  man: {symbols: [W, B]}
moves:
  - step: all
  - jump: all
start: |
  - - B B B
  - - B B B
  . . . . . . .
  . . . . . . .
  . . . . . . .
  - - W W W
  - - W W W
goal: opposite # the start, turned half way round
