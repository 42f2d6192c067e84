name: The Halma army alone
about: Bring the army to the opposite corner. Par is the best that we know, not proved least.
par: 43
source: Found by Transfuge's solver. G. Bell, 2009, has 47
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
