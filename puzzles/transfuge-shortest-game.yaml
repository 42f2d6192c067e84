# With `turns: alternate` and no goal, any win ends the puzzle.
name: The shortest game of Le transfuge
about: Both players help one of them to win.
par: 23
source: Proved by Transfuge's solver
variant: transfuge
turns: alternate
