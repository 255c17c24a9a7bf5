"""Adds up the numbers after the first."""
import sys

print(sum(map(int, sys.stdin.read().split()[1:])))
