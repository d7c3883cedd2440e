//! Each closed form against brute force, each engine against a plainer method, and the program
//! against known answers and bad input.

mod boards;
mod chomp;
mod cli;
mod edge_lists;
mod engines;
mod errors;
mod golden;
mod graph_commands;
mod graphs;
mod heaps;
mod input;
mod piles;
mod progress;
mod rows;
mod rules;
mod support;
mod teach;
mod wide_codes;
