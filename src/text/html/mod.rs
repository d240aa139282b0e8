//! HTML to reading text, in one pass that builds no tree and cannot fail.

mod lanes;
mod mapped;
mod markup;
mod slim;

pub use mapped::{Mapped, MappedWriter};
use markup::Element;
pub use slim::slim;

use super::fold::scripts;

/// The longest name of a character reference is 31 letters.
const MAX_REFERENCE_NAME: usize = 32;

/// The text that a reader of the page sees, in the page's own characters.
///
/// Blocks are set apart by line breaks and table cells by tabs. A raised number is written with superscript digits.
pub fn reading_text(html: &str) -> String {
    read(html).0
}

/// The reading text, and whether more HTML could have continued its last word.
pub fn read(html: &str) -> (String, bool) {
    let mut scanner = Scanner { text: String::with_capacity(html.len() / 6), ..Scanner::default() };
    scanner.scan(html.strip_prefix('\u{FEFF}').unwrap_or(html));
    let length = scanner.text.trim_ascii_end().len();
    let ends_open = scanner.gap == Gap::None && length == scanner.text.len();
    scanner.text.truncate(length);
    (scanner.text, ends_open)
}

/// What is owed between the text so far and the next word. The widest gap wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Space,
    Cell,
    Line,
    Paragraph,
}

#[derive(Default)]
struct Scanner {
    text: String,
    gap: Gap,
    preformatted: usize,
    templates: usize,
    foreign: usize,
    /// The `foreign` depth to go back to after the open `<foreignObject>`.
    outer_foreign: usize,
    /// Where the text of the open `<sup>` or `<sub>` starts.
    shifted_from: Option<usize>,
}

impl Scanner {
    fn scan(&mut self, html: &str) {
        let mut at = 0;
        while let Some(&byte) = html.as_bytes().get(at) {
            at = if byte == b'<' { self.markup(html, at) } else { self.characters(html, at) };
        }
    }

    /// Takes one run of blanks, one character reference or one run of words.
    #[inline(always)]
    fn characters(&mut self, html: &str, at: usize) -> usize {
        let bytes = html.as_bytes();
        match bytes[at] {
            b'&' => self.reference(html, at),
            0 => at + 1,
            1..=b' ' if self.preformatted == 0 => {
                self.widen(Gap::Space);
                lanes::past_blanks(bytes, at + 1)
            }
            b'\r' | b'\n' if self.gap >= Gap::Line => at + 1,
            b'\r' if bytes.get(at + 1) == Some(&b'\n') => at + 1,
            1..=b' ' => {
                self.write(&html[at..=at]);
                at + 1
            }
            _ => {
                let end = lanes::past_words(bytes, at + 1);
                self.write(&html[at..end]);
                end
            }
        }
    }

    #[inline(always)]
    fn widen(&mut self, gap: Gap) {
        if self.templates == 0 {
            self.gap = self.gap.max(gap);
        }
    }

    #[inline(always)]
    fn write(&mut self, words: &str) {
        if self.templates > 0 {
            return;
        }
        match std::mem::take(&mut self.gap) {
            Gap::None => {}
            _ if self.text.is_empty() => {}
            Gap::Space => self.text.push(' '),
            Gap::Cell => self.text.push('\t'),
            Gap::Line => self.text.push('\n'),
            Gap::Paragraph => self.text.push_str("\n\n"),
        }
        self.text.push_str(words);
    }

    fn reference(&mut self, html: &str, at: usize) -> usize {
        let end = reference_end(html.as_bytes(), at);
        match &html[at..end] {
            "&amp;" | "&" => self.write("&"),
            "&nbsp;" | "&#160;" => self.write("\u{A0}"),
            "&quot;" => self.write("\""),
            "&lt;" => self.write("<"),
            "&gt;" => self.write(">"),
            reference => match htmlize::unescape(reference) {
                blank if self.preformatted == 0 && blank.trim_ascii().is_empty() => self.widen(Gap::Space),
                decoded => self.write(&decoded),
            },
        }
        end
    }

    /// Takes whatever the `<` at `at` opens.
    #[inline(always)]
    fn markup(&mut self, html: &str, at: usize) -> usize {
        let bytes = html.as_bytes();
        match &bytes[at + 1..] {
            [letter, ..] if letter.is_ascii_alphabetic() => {
                let (element, name_end) = markup::element(bytes, at + 1);
                let (end, closes_itself) = markup::tag_end(bytes, name_end);
                if closes_itself && (self.foreign > 0 || element == Element::Foreign) && element != Element::Break {
                    return end;
                }
                self.open(element, &bytes[at + 1..name_end], html, end)
            }
            [b'/', letter, ..] if letter.is_ascii_alphabetic() => {
                let (element, name_end) = markup::element(bytes, at + 2);
                self.close(element);
                markup::tag_end(bytes, name_end).0
            }
            [b'!', b'-', b'-', ..] => markup::comment_end(bytes, at + 4),
            rest if self.foreign > 0 && rest.starts_with(b"![CDATA[") => {
                let data = html[at + 9..].split("]]>").next().unwrap_or_default();
                self.literal(data, false);
                at + 9 + data.len() + 3
            }
            [b'!' | b'?', ..] | [b'/', _, ..] => lanes::either(bytes, at + 2, b'>', b'>') + 1,
            _ => {
                self.write("<");
                at + 1
            }
        }
    }

    /// Returns where scanning goes on: at `start`, or after content that holds no tags.
    #[inline(always)]
    fn open(&mut self, element: Element, name: &[u8], html: &str, start: usize) -> usize {
        let bytes = html.as_bytes();
        match element {
            Element::Inline => {}
            Element::Cell => self.widen(Gap::Cell),
            Element::Line | Element::Break => self.block(Gap::Line),
            Element::Paragraph => self.block(Gap::Paragraph),
            Element::Preformatted => {
                self.block(Gap::Paragraph);
                self.preformatted += 1;
            }
            Element::Superscript | Element::Subscript => self.shifted_from = Some(self.text.len()),
            Element::Script => return markup::script_end(bytes, start),
            Element::Unseen => return markup::raw_text_end(bytes, start, name),
            Element::Escapable if self.foreign > 0 => {}
            Element::Escapable | Element::Literal | Element::Plaintext => {
                let endless = element == Element::Plaintext;
                let end = if endless { html.len() } else { markup::raw_text_end(bytes, start, name) };
                self.widen(Gap::Paragraph);
                self.literal(&html[start..end], element == Element::Escapable);
                self.widen(Gap::Paragraph);
                return end;
            }
            Element::Template => self.templates += 1,
            Element::Foreign => self.foreign += 1,
            Element::ForeignObject => self.outer_foreign = std::mem::take(&mut self.foreign),
        }
        start
    }

    /// The start of a block also ends SVG or MathML that was left open.
    #[inline(always)]
    fn block(&mut self, gap: Gap) {
        self.widen(gap);
        self.foreign = 0;
    }

    #[inline(always)]
    fn close(&mut self, element: Element) {
        match element {
            Element::Cell => self.widen(Gap::Cell),
            Element::Line | Element::Break => self.widen(Gap::Line),
            Element::Paragraph => self.widen(Gap::Paragraph),
            Element::Preformatted => {
                self.widen(Gap::Paragraph);
                self.preformatted = self.preformatted.saturating_sub(1);
            }
            Element::Superscript | Element::Subscript => {
                if let Some(from) = self.shifted_from.take() {
                    scripts::shift(&mut self.text, from, element == Element::Superscript);
                }
            }
            Element::Template => self.templates = self.templates.saturating_sub(1),
            Element::Foreign => self.foreign = self.foreign.saturating_sub(1),
            Element::ForeignObject => self.foreign = std::mem::take(&mut self.outer_foreign),
            _ => {}
        }
    }

    /// Takes text in which `<` opens nothing.
    fn literal(&mut self, text: &str, has_references: bool) {
        let mut at = 0;
        while let Some(&byte) = text.as_bytes().get(at) {
            if byte == b'&' && !has_references {
                self.write("&");
                at += 1;
            } else {
                at = self.characters(text, at);
            }
        }
    }
}

/// The end of the longest character reference that the `&` at `at` could start.
fn reference_end(bytes: &[u8], at: usize) -> usize {
    let rest = &bytes[at + 1..];
    let length = match rest {
        [b'#', digits @ ..] => 1 + digits.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count(),
        _ => rest.iter().take(MAX_REFERENCE_NAME).take_while(|byte| byte.is_ascii_alphanumeric()).count(),
    };
    at + 1 + length + usize::from(rest.get(length) == Some(&b';'))
}
