name: Four men, four directions
about: Bring the army to the opposite corner.
par: 15
source: G. Bell, The Shortest Game of Chinese Checkers and Related Problems, 2009
variant:
  board: square-9
  pieces: men
  moves:
    - step: orthogonal
    - jump: orthogonal
start: |
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  W W . . . . . . .
  W W . . . . . . .
goal: opposite
