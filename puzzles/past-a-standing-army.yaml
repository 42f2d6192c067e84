# `movers` names the players whose pieces may move.
name: Past an army that stands still
about: Only light moves. The dark pieces are there to be hopped over.
par: 7
source: Proved by Transfuge's solver
variant: transfuge-mini
start: |
  . . .
   . .
  . . .
   d d
  D . D
   l l
  L L L
goal: opposite
movers: [light]
