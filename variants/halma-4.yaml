extends: halma
name: Halma for four
about: Four armies of 13 cross in the middle.
players: [white, black, red, green]
rules: {blocked_goal: counts} # a man that never leaves home cannot spoil the game
start: |
  B B B B . . . . . . . . R R R R
  B B B B . . . . . . . . R R R R
  B B B . . . . . . . . . . R R R
  B B . . . . . . . . . . . . R R
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  . . . . . . . . . . . . . . . .
  W W . . . . . . . . . . . . G G
  W W W . . . . . . . . . . G G G
  W W W W . . . . . . . . G G G G
  W W W W . . . . . . . . G G G G
