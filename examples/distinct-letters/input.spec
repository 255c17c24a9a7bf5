t in 1..1e4
cases t:
    n in 1..2e5
    sum n <= 1e6
    s[n] in "a-z"
