//! The native core of Raven. It holds every rule, and has no I/O and no clock.
//!
//! Modules depend one way: `binding → {audit, ledger, export → wiki} → render → task → evidence → text`.

#[macro_use]
mod keywords;

pub mod audit;
#[cfg(feature = "binding")]
mod binding;
pub mod cancel;
pub mod evidence;
pub mod export;
pub mod ledger;
pub mod render;
pub mod task;
pub mod text;
pub mod wiki;
