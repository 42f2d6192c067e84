# A new board needs a new start. `goal: opposite` follows by itself.
extends: transfuge
name: Le transfuge, long board
about: Fifteen rows give ladders time to grow.
board: {lattice: diamond, rows: [6, 5, 6, 5, 6, 5, 6, 5, 6, 5, 6, 5, 6, 5, 6]}
start: |
  D D D D D D
   d d d d d
  . . . . . .
   . . . . .
  . . . . . .
   . . . . .
  . . . . . .
   . . . . .
  . . . . . .
   . . . . .
  . . . . . .
   . . . . .
  . . . . . .
   l l l l l
  L L L L L L
