//! The Task engine: a [`Book`] of Tasks, and the [`Step`]s that move them.
//!
//! A step never performs I/O. It lists [`outside::Request`]s, takes their answers, and finishes in a
//! transition that the caller commits once it knows that the step's record will be logged.

mod actions;
mod book;
pub mod error;
pub mod input;
pub mod journal;
pub mod limits;
pub mod location;
pub mod outside;
pub mod policy;
mod readings;
pub mod report;
pub mod sealing;
pub mod settings;
pub mod state;
mod step;
pub mod value;
pub mod verify;

pub use book::Book;
pub use step::{Call, Finished, Step};
