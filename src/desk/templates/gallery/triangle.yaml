board: {lattice: hex, rows: [1, 2, 3, 4, 5, 6, 7]}
players: [white, black]
pieces:
  man: {symbols: [W, B]}
moves:
  - step: all
  - jump: all
start: |2
        .
       . .
      . . .
     . . . .
    . . . . .
   W . . . . B
  W W . . . B B
goal: |2
        .
       . .
      . . .
     . . . .
    . . . . .
   B . . . . W
  B B . . . W W
