name: Fifteen men, six directions
about: Bring the army to the opposite corner. Par is the best published, not proved least.
par: 31
source: G. Bell, The Shortest Game of Chinese Checkers and Related Problems, 2009
variant:
  board: square-9
  pieces: men
  moves:
    - step: [orthogonal, nw, se]
    - jump: [orthogonal, nw, se]
start: |
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  W . . . . . . . .
  W W . . . . . . .
  W W W . . . . . .
  W W W W . . . . .
  W W W W W . . . .
goal: opposite
