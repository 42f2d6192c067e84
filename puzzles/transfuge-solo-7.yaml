name: Le transfuge, seven pieces
about: Bring the army to the far side, large pieces at the back.
par: 12
source: Proved by Transfuge's solver
variant:
  board: {lattice: diamond, rows: [4, 3, 4, 3, 4, 3, 4, 3, 4]}
  pieces: large-and-small
start: |
  . . . .
   . . .
  . . . .
   . . .
  . . . .
   . . .
  . . . .
   l l l
  L L L L
goal: opposite
