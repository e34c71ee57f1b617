//! The program, run as a user runs it. One binary, since each would link all of Bevy.

mod analyze;
mod bot;
mod formulas;
mod habits;
mod imports;
mod lab;
mod layout;
mod moves;
mod positions;
mod reasons;
mod replay;
mod versus;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
