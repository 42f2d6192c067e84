name: Ten men that only hop
about: Bring the army to the opposite corner.
par: 35
source: G. Bell, The Shortest Game of Chinese Checkers and Related Problems, 2009
variant:
  board: square-9
  pieces: men
  moves:
    - jump: [orthogonal, nw, se]
start: |
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  W . . . . . . . .
  W W . . . . . . .
  W W W . . . . . .
  W W W W . . . . .
goal: opposite
