name: 8 by 8 squares
board: {lattice: square, size: [8, 8]}
