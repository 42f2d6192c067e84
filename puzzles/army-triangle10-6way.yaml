# Six of a square's eight directions make the middle of a Chinese checkers board.
name: Ten men, six directions
about: Bring the army to the opposite corner.
par: 27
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
  . . . . . . . . .
  W . . . . . . . .
  W W . . . . . . .
  W W W . . . . . .
  W W W W . . . . .
goal: opposite
