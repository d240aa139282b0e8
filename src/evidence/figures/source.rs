//! A document prepared for many Claims.

use std::ops::Range;
use std::sync::OnceLock;

use super::index::Index;
use super::{Place, Span};
use crate::evidence::matcher::{self, Derived};
use crate::evidence::page::Page;
use crate::evidence::{Document, DocumentKind, ExcerptMatch, UnverifiableReason, pages, unreadable};
use crate::text::phrase::one_line;
use crate::text::utf16;

/// The longest passage of a finding, in bytes.
const MAX_PASSAGE: usize = 600;

pub struct Evidence {
    /// Reading text. Empty if the document is not the Source's text at all.
    text: String,
    /// The text of a PDF with its page markers, byte for byte with `text`.
    paged: Option<String>,
    /// Whether the Source goes on where `text` stops.
    truncated: bool,
    doubt: Option<UnverifiableReason>,
    index: OnceLock<Index>,
    derived: Derived,
}

impl Evidence {
    /// Takes the reading text of `document`. Its sentences are indexed when the first Claim needs them.
    pub fn read(document: &Document) -> Self {
        match matcher::open(document) {
            Ok(page) => {
                let doubt = unreadable::doubt(&page);
                let unheaded = page.paged().and_then(pages::without_running_lines);
                let paged = page.paged().map(str::to_owned);
                let text = Some(unheaded.as_deref().unwrap_or(page.text()))
                    .filter(|_| doubt != Some(UnverifiableReason::Undecodable));
                Self {
                    text: text.unwrap_or_default().to_owned(),
                    paged,
                    truncated: document.truncated,
                    doubt,
                    ..Self::empty()
                }
            }
            Err(reason) => Self::unreadable(reason),
        }
    }

    /// Indexes the sentences now, so that documents can share that work among threads.
    pub fn indexed(self) -> Self {
        self.index();
        self
    }

    /// A Source whose text could not be had.
    pub fn unreadable(reason: UnverifiableReason) -> Self {
        Self { doubt: Some(reason), ..Self::empty() }
    }

    fn empty() -> Self {
        Self {
            text: String::new(),
            paged: None,
            truncated: false,
            doubt: None,
            index: OnceLock::new(),
            derived: Derived::default(),
        }
    }

    /// The reading text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Why a figure that is not found here may be in the Source all the same.
    pub fn doubt(&self) -> Option<UnverifiableReason> {
        self.doubt
    }

    /// The page of a PDF that holds the byte `at`.
    pub(super) fn page(&self, at: usize) -> Option<u32> {
        let paged = self.paged.as_ref()?;
        pages::page_at(paged, utf16::len(&paged[..paged.floor_char_boundary(at)]))
    }

    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of_source(&self.text))
    }

    /// Whether the part that was cut off may hold more of the figure ending at `end`: digits, a scale or a unit.
    pub(super) fn may_be_cut(&self, end: usize) -> bool {
        let rest = &self.text[end..];
        self.truncated
            && rest.len() < 24
            && !rest.contains(['\n', '。'])
            && rest.split_whitespace().count() <= 1
            && !rest.ends_with(' ') | rest.trim().is_empty()
    }

    /// Looks for an excerpt from the byte `from` on. Its offsets count from there.
    pub(super) fn excerpt(&self, excerpt: &str, from: usize) -> ExcerptMatch {
        let page =
            Page::new(Document { kind: DocumentKind::Text, content: &self.text[from..], truncated: self.truncated });
        matcher::judge(&page, if from == 0 { Some(&self.derived) } else { None }, excerpt)
    }

    /// The sentence of `place` on one line, cut to size around its words, and where they are in it.
    pub(super) fn passage(&self, Place { words, around, .. }: &Place) -> (String, Span) {
        let text = &self.text;
        let room = MAX_PASSAGE - 2 * '…'.len_utf8();
        let words = words.start..text.floor_char_boundary(words.end.min(words.start + room));
        let around =
            if around.contains(&words.start) { around.start..around.end.max(words.end) } else { words.clone() };
        let spare = room - words.len();
        let before = (words.start - around.start).min(spare - (around.end - words.end).min(spare / 2));
        let start = text.ceil_char_boundary(words.start - before);
        let end = text.floor_char_boundary(around.end.min(words.end + spare - before));
        let (mut head, mut tail) = (&text[start..words.start], &text[words.end..end]);
        let is_word = |character: char| character.is_ascii_graphic();
        let mut passage = String::new();
        if start > around.start {
            head = head.trim_start_matches(is_word);
            passage.push('…');
        }
        if end < around.end {
            tail = tail.trim_end_matches(is_word);
        }
        let space = |is_there: bool| if is_there { " " } else { "" };
        passage += &one_line(head);
        passage += space(head.ends_with(char::is_whitespace) && !passage.is_empty());
        let from = passage.len();
        passage += &one_line(&text[words]);
        let span = Span::of(&passage, from..passage.len());
        passage += space(tail.starts_with(char::is_whitespace) && !tail.trim().is_empty());
        passage += &one_line(tail);
        passage.extend((end < around.end).then_some('…'));
        (passage, span)
    }

    /// The bytes of a match that [`Self::excerpt`] gave.
    pub(super) fn bytes(&self, from: usize, start: usize, passage: &str) -> Range<usize> {
        let start = from + utf16::prefix(&self.text[from..], start).len();
        start..start + passage.len()
    }
}

/// The end of a detail that says why a miss is not conclusive, if it is not.
pub fn caveat(evidence: &[&Evidence]) -> &'static str {
    match evidence.iter().find_map(|evidence| evidence.doubt) {
        None => "",
        Some(UnverifiableReason::Truncated) => " Only the start of a Source was retrieved.",
        Some(UnverifiableReason::BotChallenge) => " A Source answered with a bot challenge.",
        Some(_) => " A Source has no text that can be read.",
    }
}
