t in 1..10000
cases t:
    blank
    people in 2..1000, dances in people-1..people*(people-1)/2
    graph people with dances edges connected from 0
