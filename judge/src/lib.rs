//! A run-twice judge and replay page for the Chomp steganography problem.
