board: {lattice: hex, rows: [1, 2, 3, 10, 9, 8, 7, 8, 9, 10, 3, 2, 1]}
players: [white, black]
pieces:
  man: {symbols: [W, B]}
moves:
  - step: all
  - jump: all
start: |2
           B
          B B
         B B B
  . . . . . . . . . .
   . . . . . . . . .
    . . . . . . . .
     . . . . . . .
    . . . . . . . .
   . . . . . . . . .
  . . . . . . . . . .
         W W W
          W W
           W
goal: opposite # the start, turned half way round
