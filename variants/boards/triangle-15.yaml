name: A triangle of 15 holes
board: {lattice: hex, rows: [1, 2, 3, 4, 5]}
