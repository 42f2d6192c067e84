name: Nine men, eight directions
about: Bring the army to the opposite corner.
par: 16
source: G. Bell, The Shortest Game of Chinese Checkers and Related Problems, 2009
variant:
  board: square-9
  pieces: men
start: |
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  W W W . . . . . .
  W W W . . . . . .
  W W W . . . . . .
goal: opposite
