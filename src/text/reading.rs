//! Markdown to reading text.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::html::{Gap, Mapped, MappedWriter};
use super::markdown;

/// The words of a Markdown document without its syntax, addresses, image descriptions and comments.
/// Frontmatter, and a body too costly to parse, are read as they are written.
pub fn markdown_text(source: &str) -> Mapped {
    let mut writer = MappedWriter::default();
    let mut events = markdown::events(source).peekable();
    let unparsed = if events.peek().is_some() { markdown::body_start(source) } else { source.len() };
    writer.text(&source[..unparsed], 0..unparsed);
    let (mut images, mut in_script) = (0_usize, false);
    for (event, range) in events {
        match event {
            Event::Start(Tag::Image { .. }) => images += 1,
            Event::End(TagEnd::Image) => images -= 1,
            _ if images > 0 => {}
            Event::InlineHtml(tag) => match tag.trim_start_matches(['<', '/']).split(['>', ' ', '\n']).next() {
                Some(name) if name.eq_ignore_ascii_case("script") || name.eq_ignore_ascii_case("style") => {
                    in_script = !tag.starts_with("</");
                }
                _ => writer.html(&source[range.clone()], range.start),
            },
            Event::Text(_) | Event::Code(_) if in_script => {}
            Event::Text(text) => writer.text(&text, range),
            Event::Code(code) => write_code(&mut writer, &code, source, range),
            Event::FootnoteReference(_) => writer.text(&source[range.clone()], range),
            Event::Start(Tag::HtmlBlock) => writer.html(&source[range.clone()], range.start),
            Event::SoftBreak | Event::HardBreak | Event::Start(Tag::Item) | Event::End(TagEnd::TableRow) => {
                writer.gap(Gap::Line);
            }
            Event::End(TagEnd::TableCell) => writer.gap(Gap::Cell),
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::Table(_))
            | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::HtmlBlock)
            | Event::End(TagEnd::TableHead | TagEnd::List(_))
            | Event::Rule => {
                in_script = false;
                writer.gap(Gap::Paragraph);
            }
            _ => {}
        }
    }
    writer.finish()
}

/// Word by word, because a code span that runs over several lines is not as its source has it.
fn write_code(writer: &mut MappedWriter, code: &str, source: &str, mut rest: Range<usize>) {
    for (index, word) in code.split(' ').enumerate() {
        if index > 0 {
            writer.gap(Gap::Space);
        }
        // In a table, the source has a backslash before each pipe.
        for part in word.split('|').flat_map(|part| ["|", part]).skip(1) {
            let Some(offset) = source[rest.clone()].find(part) else { return };
            let start = rest.start + offset;
            rest.start = start + part.len();
            if !part.is_empty() {
                writer.text(part, start..rest.start);
            }
        }
    }
}
