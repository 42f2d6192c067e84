extends: transfuge
name: Le transfuge, mini
about: Five pieces a side, for a game of two minutes.
board: {lattice: diamond, rows: [3, 2, 3, 2, 3, 2, 3]}
start: |
  D D D
   d d
  . . .
   . .
  . . .
   l l
  L L L
