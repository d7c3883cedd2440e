//! The judge as its users meet it, with real processes. The solutions are shell scripts.

mod check;
mod children;
mod examples;
mod hiding;
mod options;
mod page;
mod pipes;
mod support;
mod verdicts;
