# On `hex`, each row is shifted by half a cell, so neighbouring rows differ by an odd number.
name: The six-pointed star
board: {lattice: hex, rows: [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1]}
