name: The Halma army alone
about: Bring the army to the opposite corner. Par is the best published, not proved least.
par: 47
source: G. Bell, The Shortest Game of Chinese Checkers and Related Problems, 2009
variant: {board: square-16, pieces: men}
start: |
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  W W . . . . . . . . . . . . . .
  W W W . . . . . . . . . . . . .
  W W W W . . . . . . . . . . . .
  W W W W W . . . . . . . . . . .
  W W W W W . . . . . . . . . . .
goal: opposite
