n in 1..1024, m in 1..1024
grid n x m in ".#" with 1.. "S" and 1.. "E"
