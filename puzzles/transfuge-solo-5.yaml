# A file with a `variant` key is a puzzle. The variant may stand inline.
name: Le transfuge, five pieces
about: Bring the army to the far side, large pieces at the back.
par: 8
source: Proved by Transfuge's solver
variant:
  board: {lattice: diamond, rows: [3, 2, 3, 2, 3, 2, 3]}
  pieces: large-and-small
start: |
  . . .
   . .
  . . .
   . .
  . . .
   l l
  L L L
goal: opposite
