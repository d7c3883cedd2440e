//! `--play` against rules that are written out again here, and `--explain`.

mod dialogue;
mod every_line;
mod explain;
mod graph_rules;
mod large;
mod lesson;
mod proofs;
mod rules;
mod session;
mod worked_boards;
mod worked_piles;
