name: The shortest game of Grasshopper
about: Both players help one of them to win.
par: 24
source: G. Bell, The Shortest Game of Chinese Checkers and Related Problems, 2009
variant: grasshopper
turns: alternate
