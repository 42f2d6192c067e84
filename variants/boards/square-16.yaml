name: 16 by 16 squares
board: {lattice: square, size: [16, 16]}
