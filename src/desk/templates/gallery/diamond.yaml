board: {lattice: diamond, rows: [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]}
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
    . . . .
   . . . . .
  . . . . . .
   . . . . .
    . . . .
     W W W
      W W
       W
goal: opposite # the start, turned half way round
