//! Text as readers see it: HTML and Markdown to reading text, folding, sentences and layout.

pub mod citation;
pub mod escape;
pub mod fold;
pub mod html;
pub mod json;
pub mod layout;
pub mod lines;
pub mod markdown;
pub mod phrase;
pub mod reading;
pub mod sentence;
pub mod statement;
pub mod utf16;
