//! Hides a message in games of Chomp.
