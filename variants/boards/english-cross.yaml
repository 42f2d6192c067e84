# A `map` draws any outline: `.` is a cell, `-` is none.
name: The English cross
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
