//! Layout never panics, and laying out its own output changes nothing.

#![no_main]

use raven::text::layout::{ProseFormat, layout_prose};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for format in [ProseFormat::Markdown, ProseFormat::Plain] {
        let once = layout_prose(&text, format);
        assert_eq!(layout_prose(&once, format), once);
    }
});
