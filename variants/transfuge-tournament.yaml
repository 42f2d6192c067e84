# As printed, one piece left at home denies the other player the win. This rule cures that.
extends: transfuge
name: Le transfuge, tournament rules
about: Whoever still has a piece at home after 25 moves loses.
rules: {leave_home_by: 25}
