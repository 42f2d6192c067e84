extends: chinese-checkers
name: Chinese checkers for three
players: # `no_stop: foreign` lets a marble hop through another player's points, but not rest there
  - {name: red, no_stop: foreign}
  - {name: blue, no_stop: foreign}
  - {name: green, no_stop: foreign}
start: |2
              .
             . .
            . . .
           . . . .
  B B B B . . . . . G G G G
   B B B . . . . . . G G G
    B B . . . . . . . G G
     B . . . . . . . . G
      . . . . . . . . .
     . . . . . . . . . .
    . . . . . . . . . . .
   . . . . . . . . . . . .
  . . . . . . . . . . . . .
           R R R R
            R R R
             R R
              R
