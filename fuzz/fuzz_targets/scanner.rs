//! The scanner never panics, its output is bounded, and escaped text comes back unchanged.

#![no_main]

use raven::text::html::reading_text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let html = String::from_utf8_lossy(bytes);
    let text = reading_text(&html);
    assert!(text.len() <= 3 * html.len());

    let escaped = text.replace('&', "&amp;").replace('<', "&lt;");
    let words =
        |text: &str| text.split(|next| next <= ' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    assert_eq!(words(&reading_text(&format!("<p>{escaped}"))), words(&text));
});
