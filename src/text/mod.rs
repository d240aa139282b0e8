//! Text as readers see it: HTML and Markdown to reading text, folding, sentences and layout.

pub mod utf16;
