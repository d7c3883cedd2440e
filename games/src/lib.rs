//! Solvers for combinatorial games: retrograde analysis, Grundy values, Nim and Chomp.
