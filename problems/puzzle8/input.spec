t in 1..1000
cases t:
    blank
    grid 3 x 3 spaced with 1 "0-8"    # the start
    blank
    grid 3 x 3 spaced with 1 "0-8"    # the goal
