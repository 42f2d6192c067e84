# After the game by Gattermeyer and Kapp (Selecta, 2005).
name: Le transfuge
about: Cross the board, and rebuild your army on the far side with the large pieces behind the small ones.
board: {lattice: diamond, rows: [6, 5, 6, 5, 6, 5, 6, 5, 6]}
players: [light, dark]
pieces:
  large: {symbols: [L, D]}
  small: {symbols: [l, d], size: 0.7}
moves:
  - step: all
  - {jump: all, span: run} # over an unbroken line of pieces, of any length
start: |
  D D D D D D
   d d d d d
  . . . . . .
   . . . . .
  . . . . . .
   . . . . .
  . . . . . .
   l l l l l
  L L L L L L
goal: opposite # the start, turned half way round
assumptions:
  - We did not have the rulebook's diagrams, and assumed that its board has nine rows of 6 and 5 squares.
  - That a chain of hops may turn, that a player who cannot move passes, and the draws are our assumptions too.
  - The rulebook can be read as allowing eight directions or six, and one review has hops over one piece only.
  - As printed, one piece left at home denies the other player the win. Our tournament rules forbid that.
