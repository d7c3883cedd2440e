//! The judge as its users meet it, with real processes. The solutions are played by a puppet.

mod accounting;
mod analysis;
mod check;
mod children;
#[cfg(target_os = "linux")]
mod confinement;
mod contest;
mod debugging;
mod examples;
mod files;
mod habits;
mod hiding;
mod languages;
mod opened;
mod options;
mod order;
mod page;
mod pipes;
mod puppet;
mod sources;
mod starting;
mod support;
mod transcript;
#[cfg(unix)]
mod unix;
mod verdicts;
