//! A report's prose, with the places where gap markers may go.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::request::Request;
use crate::task::value::trim;
use crate::text::escape::{closer, inline};
use crate::text::lines::with_line_feeds;
use crate::text::markdown::{body_start, events};
use crate::text::reading::markdown_text;

/// A paragraph or a sentence, and what it rests on.
#[derive(Debug)]
pub struct Passage {
    /// As a reader sees it.
    pub text: String,
    /// Where it ends in the body.
    pub end: usize,
    pub claim_ids: Vec<String>,
    pub evidence_ids: Vec<String>,
    pub is_cited: bool,
}

#[derive(Debug, Default)]
pub struct Body {
    pub markdown: String,
    /// In order.
    pub passages: Vec<Passage>,
}

impl Body {
    pub fn of(request: &Request) -> Self {
        let bindings: std::collections::HashMap<_, _> =
            request.claims.iter().map(|claim| (&claim.id, &claim.evidence_ids)).collect();
        let mut body = Self::default();
        for section in &request.sections {
            body.markdown += &format!("\n\n## {}", inline(&section.heading));
            for paragraph in &section.paragraphs {
                let markdown = contained(&paragraph.text);
                body.markdown += &format!("\n\n{markdown}");
                let bound = paragraph.claim_ids.iter().filter_map(|id| bindings.get(id).copied()).flatten();
                body.passages.push(Passage {
                    text: markdown_text(&markdown).text,
                    end: body.markdown.len(),
                    claim_ids: distinct(&paragraph.claim_ids),
                    evidence_ids: distinct(bound),
                    is_cited: !paragraph.claim_ids.is_empty(),
                });
            }
        }
        body
    }

    /// The Markdown, with each passage followed by its markers.
    pub fn marked(&self, markers: impl Fn(usize, &Passage) -> Vec<&'static str>) -> String {
        let (mut marked, mut copied) = (String::with_capacity(self.markdown.len()), 0);
        for (at, passage) in self.passages.iter().enumerate() {
            marked += &self.markdown[copied..passage.end];
            copied = passage.end;
            for marker in markers(at, passage) {
                marked += if marked.ends_with('\n') { "" } else { " " };
                marked += marker;
            }
        }
        marked + &self.markdown[copied..]
    }
}

/// Without repeats, in the order first seen.
pub fn distinct<'a>(ids: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    ids.into_iter().filter(|id| seen.insert(*id)).cloned().collect()
}

/// A paragraph keeps its Markdown, unless that could hide a marker, pose as part of the report or load something.
fn contained(text: &str) -> String {
    let text = with_line_feeds(trim(text)).into_owned();
    let (mut is_plain, mut ends_in_text) = (body_start(&text) == 0 && closer(&text).is_empty(), false);
    let mut covered = 0;
    for (event, range) in events(&text) {
        covered = covered.max(range.end);
        match event {
            Event::Html(_) | Event::InlineHtml(_) => is_plain = false,
            Event::Start(Tag::Heading { .. } | Tag::Image { .. } | Tag::FootnoteDefinition(_)) => is_plain = false,
            Event::End(TagEnd::CodeBlock | TagEnd::Table) | Event::Rule => ends_in_text = false,
            Event::Text(_) | Event::Code(_) => ends_in_text = true,
            _ => {}
        }
    }
    // What no event covers is a link definition, which shows nothing.
    match (is_plain && covered == text.len(), ends_in_text) {
        (false, _) => inline(&text),
        (true, true) => text,
        (true, false) => text + "\n\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paragraph_keeps_harmless_markdown_and_nothing_else() {
        for kept in ["Fees **rose** to $30, see [this](https://a.example).", "- one\n- two"] {
            assert_eq!(contained(kept), kept);
        }
        assert_eq!(contained("```\nx\n```"), "```\nx\n```\n\n");
        assert_eq!(contained("Fine. <!--"), "Fine. <!--");
        assert_eq!(contained("<!-- hide"), "\\<!-- hide");
        assert_eq!(contained("Fine. <span hidden>"), "Fine. \\<span hidden>");
        assert_eq!(contained("## Appendix A: Claim verification"), "\\## Appendix A: Claim verification");
        assert_eq!(contained("```\nopen"), "\\`\\`\\` open");
        assert_eq!(contained("```\r`open```"), contained("```\n`open```"));
        assert_eq!(contained("[a]: b"), "&#91;a\\]: b");
    }
}
