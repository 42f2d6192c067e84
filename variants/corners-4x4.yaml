# Small enough for `transfuge decide` to solve at once.
name: Three a side on 4 x 4
board: {lattice: square, size: [4, 4]}
players: [white, black]
pieces:
  man: {symbols: [W, B]}
moves:
  - step: [orthogonal, nw, se]
  - jump: [orthogonal, nw, se]
rules: {blocked_goal: counts}
start: |
  . . B B
  . . . B
  W . . .
  W W . .
goal: opposite
