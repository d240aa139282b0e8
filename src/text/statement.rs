//! What a document asserts, piece by piece: its sentences, and the rows of its tables.

use std::ops::Range;

use super::citation;
use super::layout::ProseFormat;
use super::markdown::{BlockKind, Link, Outline};
use super::phrase::one_line;
use super::sentence::{CLOSE, OPAQUE, OPEN, sentences};

#[derive(Debug, PartialEq)]
pub struct Statement<'a> {
    pub range: Range<usize>,
    pub kind: BlockKind,
    /// Its words as a reader sees them, without code, math and citations.
    pub text: String,
    /// The Sources that it cites with `[@id]`.
    pub ids: Vec<&'a str>,
}

pub fn statements(document: &str, format: ProseFormat) -> Vec<Statement<'_>> {
    let (mask, pieces) = match format {
        ProseFormat::Markdown => markdown_pieces(document),
        ProseFormat::Plain => (document.to_owned(), plain_pieces(document)),
    };
    let mut citations = citation::scan(document, format).citations.into_iter().peekable();
    let statement = |(kind, range): (BlockKind, Range<usize>)| {
        let (mut words, mut ids, mut copied) = (String::new(), Vec::new(), range.start);
        while let Some(citation) = citations.next_if(|citation| citation.range.start < range.end) {
            if citation.range.start >= copied {
                words.push_str(mask[copied..citation.range.start].trim_end());
                copied = citation.range.end.min(range.end);
                ids.extend(citation.ids);
            }
        }
        words.push_str(&mask[copied..range.end]);
        let text = one_line(&if format == ProseFormat::Markdown { unmasked(&words) } else { words });
        Statement { range, kind, text, ids }
    };
    pieces.into_iter().map(statement).collect()
}

type Pieces = Vec<(BlockKind, Range<usize>)>;

fn split(text: &str, kind: BlockKind, block: Range<usize>) -> impl Iterator<Item = (BlockKind, Range<usize>)> + use<> {
    let offset = block.start;
    sentences(&text[block]).into_iter().map(move |sentence| (kind, offset + sentence.start..offset + sentence.end))
}

fn markdown_pieces(document: &str) -> (String, Pieces) {
    let Outline { mut mask, blocks, links, .. } = Outline::of(document);
    let mut pieces = Pieces::new();
    for block in blocks {
        match (block.kind, pieces.last_mut()) {
            // A citation in one cell answers for its row.
            (BlockKind::Cell, Some((BlockKind::Cell, row))) if !document[row.end..block.range.start].contains('\n') => {
                row.end = block.range.end;
            }
            (BlockKind::Cell | BlockKind::Heading, _) => pieces.push((block.kind, block.range)),
            _ => pieces.extend(split(&mask, block.kind, block.range)),
        }
    }
    // The mask keeps the brackets of a link's label, which sentences are told apart by.
    for Link { range, .. } in links {
        if let Some(end) = mask[range.clone()].rfind(']').filter(|_| mask[range.start..].starts_with('[')) {
            mask.replace_range(range.start + end..=range.start + end, &CLOSE.to_string());
            mask.replace_range(range.start..=range.start, &OPEN.to_string());
        }
    }
    (mask, pieces)
}

fn plain_pieces(document: &str) -> Pieces {
    let mut start = 0;
    let paragraphs = document.split_inclusive("\n\n").map(|paragraph| {
        start += paragraph.len();
        start - paragraph.len()..start
    });
    paragraphs.flat_map(|paragraph| split(document, BlockKind::Paragraph, paragraph)).collect()
}

/// Part of an [`Outline`]'s mask as text.
pub fn unmasked(mask: &str) -> String {
    let mut text = String::with_capacity(mask.len());
    let mut characters = mask.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            OPEN | CLOSE => {}
            OPAQUE => text.push(' '),
            '\\' => text.push(characters.next_if(char::is_ascii_punctuation).unwrap_or(character)),
            _ => text.push(character),
        }
    }
    htmlize::unescape(text).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(document: &str, format: ProseFormat) -> Vec<String> {
        statements(document, format).iter().map(|found| format!("{} <{}>", found.text, found.ids.join(" "))).collect()
    }

    #[test]
    fn a_statement_has_its_words_and_its_citations() {
        let document = "# In 2024\n\nIt rose **18%** [@a; @b]. R&amp;D [fell](https://x.example/7) by `9` 5\\%.[@c]\n\n\
            | Year | Cost |\n| - | - |\n| 2024 | $7 [@d] |\n\n```\n42 [@e]\n```\n";
        assert_eq!(
            read(document, ProseFormat::Markdown),
            ["In 2024 <>", "It rose 18%. <a b>", "R&D fell by 5%. <c>", "Year | Cost <>", "2024 | $7 <d>"]
        );
        assert_eq!(
            read("A *b* [@a]. Then\nmore.\n\n增长了[@b]。", ProseFormat::Plain),
            ["A *b*. <a>", "Then more. <>", "增长了。 <b>"]
        );
    }
}
