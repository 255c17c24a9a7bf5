n, m in 2..3, k in 0..1
grid n x m in ".#" with 1 "S" and 1.. "E" and 0..k "*"
grid 2 x n x m in ".#"
grid 2 x 2 spaced with 1 "0-3"
