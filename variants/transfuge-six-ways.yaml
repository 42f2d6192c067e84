# `extends` starts from another variant, and each key here replaces that one's.
extends: transfuge
name: Le transfuge, six directions
about: The rulebook's text also fits a board on which no piece moves straight up or down.
board: {lattice: hex, rows: [6, 5, 6, 5, 6, 5, 6, 5, 6]}
