name: Le transfuge, nine pieces
about: Bring the army to the far side, large pieces at the back.
par: 14
source: Proved by Transfuge's solver
variant:
  board: {lattice: diamond, rows: [5, 4, 5, 4, 5, 4, 5, 4, 5]}
  pieces: large-and-small
start: |
  . . . . .
   . . . .
  . . . . .
   . . . .
  . . . . .
   . . . .
  . . . . .
   l l l l
  L L L L L
goal: opposite
