cases 1..10000 until eof:
    m in 2..100
    grid m x m in "2" with 1.. "1" and 1.. "3"
