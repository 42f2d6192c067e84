extends: transfuge
name: Le transfuge, short hops
about: Each hop passes just one piece, as one review of the game has it.
moves:
  - step: all
  - jump: all # `span` is 1 unless it is given
