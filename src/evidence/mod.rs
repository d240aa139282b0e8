//! Whether a Source really holds what is attributed to it.

mod excerpt;
pub mod figures;
mod locate;
mod matcher;
pub mod metadata;
mod nearest;
mod page;
pub mod pages;
pub mod rank;
pub mod reprint;
mod search;
pub mod squeeze;
mod unreadable;
mod verdict;

pub use matcher::{MAX_DOCUMENT, MAX_EXCERPT, MAX_EXCERPTS, match_excerpts, too_large};
pub use verdict::{Difference, Document, DocumentKind, ExcerptMatch, Nearest, UnverifiableReason};
