t in 1..100
cases t:
    m in 1..100, n in 1..100
    grid m x n in ".Z" with 1 "A" and 1 "B"
