name: 9 by 9 squares
board: {lattice: square, size: [9, 9]}
