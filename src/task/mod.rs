//! The Task engine: a [`Book`] of Tasks, and the [`Step`]s that move them.
//!
//! A step never performs I/O. It lists [`outside::Request`]s, takes their answers, and finishes in a
//! transition that the caller commits once it knows that the step's record will be logged.

/// An enum whose variants are kebab-case words in JSON and in messages.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, ::serde::Serialize, ::serde::Deserialize, ::schemars::JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name {
            $($variant),+
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.write_str(&$crate::task::value::name_of(self))
            }
        }
    };
}

mod actions;
mod book;
pub mod error;
pub mod input;
pub mod journal;
pub mod limits;
mod location;
pub mod outside;
pub mod policy;
pub mod report;
pub mod settings;
pub mod state;
mod step;
pub mod value;
pub mod verify;

pub use book::Book;
pub use step::{Call, Finished, Step};
