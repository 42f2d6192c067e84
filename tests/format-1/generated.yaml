format: 1
name: "English peg solitaire: in 3, no. 1"
variant:
  board:
    lattice: square
    map: |
      - - . . . - -
      - - . . . - -
      . . . . . . .
      . . . . . . .
      . . . . . . .
      - - . . . - -
      - - . . . - -
  pieces:
    peg: {symbols: [o]}
  moves:
    - {jump: orthogonal, capture: true}
start: |
  - - . . .
  - - o o .
  . o . o . . .
  o o . o . . .
  . o o . . . .
  - - . . .
  - - . . .
goal: |
  - - . . . - -
  - - . . . - -
  . . . . . . .
  . . . o . . .
  . . . . . . .
  - - . . . - -
  - - . . . - -
about: Difficulty 6.6 bits; shortest solutions 1.
par: 3
source: Generated with seed 0 and proved by Transfuge
