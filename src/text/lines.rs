//! Lines, and which of them differ between two texts.

use std::borrow::Cow;

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};

/// Every line end as a line feed. Markdown also ends a line at a lone CR, which our parser misses in code blocks.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// The lines of `text`, each with its line feed.
pub fn split(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// The runs of items that differ, in order.
pub fn hunks<T: AsRef<str>>(before: &[T], after: &[T]) -> Vec<Hunk> {
    let mut input = InternedInput::default();
    input.update_before(before.iter().map(AsRef::as_ref));
    input.update_after(after.iter().map(AsRef::as_ref));
    Diff::compute(Algorithm::Histogram, &input).hunks().collect()
}

/// The items that one side of a hunk covers.
pub fn side<'a, T>(items: &'a [T], range: &std::ops::Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}
