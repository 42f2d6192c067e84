# A board layout. `rows` are centred; on `diamond` they are a chessboard turned by 45 degrees.
name: Nine rows of 6 and 5
board: {lattice: diamond, rows: [6, 5, 6, 5, 6, 5, 6, 5, 6]}
