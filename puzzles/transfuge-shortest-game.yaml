# With `turns: alternate` and no goal, any win ends the puzzle.
name: The shortest game of Le transfuge
about: Both players help one of them to win. The fewest moves are not known.
par: 99
source: Found by Transfuge's solver; not proved least
variant: transfuge
turns: alternate
