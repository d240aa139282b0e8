//! Text as readers see it: HTML and Markdown to reading text, folding, sentences and layout.

pub mod citation;
pub mod escape;
pub mod layout;
pub mod markdown;
pub mod sentence;
pub mod utf16;
