//! The native core of Raven. It holds every rule, and has no I/O and no clock.
//!
//! Modules depend one way: `binding → render → task → evidence → text`.

#[cfg(feature = "binding")]
mod binding;
pub mod cancel;
pub mod evidence;
pub mod render;
pub mod task;
pub mod text;
