board: {lattice: hex, rows: [4, 5, 6, 7, 6, 5, 4]}
players: [white, black]
pieces:
  man: {symbols: [W, B]}
moves:
  - step: all
  - jump: all
start: |2
     B B B B
    . . . . .
   . . . . . .
  . . . . . . .
   . . . . . .
    . . . . .
     W W W W
goal: opposite # the start, turned half way round
