cases 1..10000 until "0 0 0":
    levels in 1..30, rows in 1..30, columns in 1..30
    grid levels x rows x columns in ".#" with 1 "S" and 1 "E"
