name: The shortest game of Chinese checkers
about: Both players help one of them to win, on the middle of the star.
par: 30
source: G. Bell, The Shortest Game of Chinese Checkers and Related Problems, 2009
variant:
  extends: grasshopper
  board: square-9
  moves:
    - step: [orthogonal, nw, se]
    - jump: [orthogonal, nw, se]
  start: |
    . . . . . B B B B
    . . . . . . B B B
    . . . . . . . B B
    . . . . . . . . B
    . . . . . . . . .
    W . . . . . . . .
    W W . . . . . . .
    W W W . . . . . .
    W W W W . . . . .
turns: alternate
