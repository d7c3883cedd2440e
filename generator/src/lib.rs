//! Solves, fits, verifies and bundles the tables of chomp-spy.
