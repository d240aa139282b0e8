//! A document as the matcher reads it, and the way from its reading text back to a passage.

use std::borrow::Cow;
use std::ops::Range;

use super::{Document, DocumentKind, nearest, pages};
use crate::text::fold::{classes, is_boundary};
use crate::text::html::{self, Mapped};
use crate::text::{reading, utf16};

/// Offsets in UTF-16 are counted from the start of a block of this many bytes.
const BLOCK: usize = 512;

pub struct Page<'a> {
    pub document: Document<'a>,
    reading: Reading<'a>,
    /// Whether truncation may have cut the last word.
    ends_open: bool,
    /// The UTF-16 length of `sliced()` up to each block.
    units: Vec<usize>,
}

enum Reading<'a> {
    Plain(Cow<'a, str>),
    Markdown(Mapped),
}

pub struct Passage<'a> {
    pub text: &'a str,
    pub start: usize,
    pub end: usize,
}

impl<'a> Page<'a> {
    pub fn new(document: Document<'a>) -> Self {
        let content = document.content;
        let (reading, ends_open) = match document.kind {
            DocumentKind::Html => {
                let (text, ends_open) = html::read(content);
                (Reading::Plain(Cow::Owned(text)), ends_open)
            }
            DocumentKind::Text => (Reading::Plain(pages::without_markers(content)), true),
            DocumentKind::Markdown => {
                let mapped = reading::markdown_text(content);
                let rest = content.get(mapped.source(0..mapped.text.len()).end..).unwrap_or_default();
                (Reading::Markdown(mapped), !rest.contains(char::is_whitespace))
            }
        };
        let mut page = Self { document, reading, ends_open: ends_open && document.truncated, units: Vec::new() };
        let sliced = page.sliced();
        let (mut units, mut total) = (vec![0], 0);
        for start in (0..sliced.len()).step_by(BLOCK) {
            total += utf16::len(&sliced[sliced.floor_char_boundary(start)..sliced.floor_char_boundary(start + BLOCK)]);
            units.push(total);
        }
        page.units = units;
        page
    }

    pub fn text(&self) -> &str {
        match &self.reading {
            Reading::Plain(text) => text,
            Reading::Markdown(mapped) => &mapped.text,
        }
    }

    pub fn markdown(&self) -> Option<&Mapped> {
        match &self.reading {
            Reading::Plain(_) => None,
            Reading::Markdown(mapped) => Some(mapped),
        }
    }

    /// The content, if it is the text of a PDF.
    pub fn paged(&self) -> Option<&'a str> {
        Some(self.document.content)
            .filter(|content| self.document.kind == DocumentKind::Text && pages::is_paged(content))
    }

    /// The text that a caller slices passages from.
    fn sliced(&self) -> &str {
        if self.document.kind == DocumentKind::Html { self.text() } else { self.document.content }
    }

    /// `range`, grown until its Markdown reads as whole words. The source of a superscript cannot be cut.
    pub fn quotable(&self, mut range: Range<usize>) -> Range<usize> {
        while let Some(mapped) = self.markdown()
            && let Some(read) = mapped.text_of(mapped.source(range.clone()))
            && (read.start < range.start || read.end > range.end)
            && let Some(wider) = nearest::widen(self.text(), read.start.min(range.start)..read.end.max(range.end))
        {
            range = wider;
        }
        range
    }

    pub fn passage(&self, range: Range<usize>) -> Passage<'_> {
        let sliced = self.sliced();
        let range = self.markdown().map_or(range.clone(), |mapped| mapped.source(range));
        let (from, to) = (sliced.floor_char_boundary(range.start), sliced.ceil_char_boundary(range.end));
        let block = from / BLOCK;
        let start = self.units[block] + utf16::len(&sliced[sliced.floor_char_boundary(block * BLOCK)..from]);
        Passage { text: &sliced[from..to], start, end: start + utf16::len(&sliced[from..to]) }
    }

    /// Whether the part of the Source that was cut off could have gone on with the word or number ending at `end`.
    pub fn may_be_cut(&self, end: usize) -> bool {
        let text = self.text();
        if !self.ends_open || text.len() - end > 32 {
            return false;
        }
        let start = text.floor_char_boundary(end.saturating_sub(32));
        let (head, rest) = (&text[start..end], &text[end..]);
        let is_half_a_reference = rest.starts_with('&') && !rest.contains(char::is_whitespace);
        (rest.is_empty() || is_half_a_reference) && head.ends_with(classes::is_word)
            || ["a", "000"].iter().any(|more| !is_boundary(&[head, rest, more].concat(), head.len()))
    }
}
