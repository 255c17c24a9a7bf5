cases 1..10000 until eof:
    from in "a-h" "1-8", to in "a-h" "1-8"
