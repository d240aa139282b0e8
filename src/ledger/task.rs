//! A completed Raven Task as a report.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Limits;
use super::body::{Body, Passage, distinct};
use super::capture::is_web;
use super::error::Fault;
use super::records::Claim;
use super::request::{MAX_PROSE, Review};
use super::words::Language;
use crate::task::value::trim;
use crate::text::citation::{self, Citation};
use crate::text::escape::{closer, destination, inline};
use crate::text::layout::ProseFormat;
use crate::text::lines::with_line_feeds;
use crate::text::markdown::Outline;
use crate::text::phrase::{clip, list, one_line};
use crate::text::reading::markdown_text;
use crate::text::sentence::sentences;
use crate::text::utf16;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct TaskReport {
    pub title: String,
    /// The Artifact, which cites a Source by its id.
    markdown: String,
    sources: Vec<TaskSource>,
    claims: Vec<TaskClaim>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(inline)]
struct TaskSource {
    id: String,
    title: String,
    uri: String,
    excerpt: String,
    /// The snapshot just taken, if one could be.
    evidence_id: Option<String>,
    /// Whether the excerpt is no longer in the Source.
    changed: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(inline)]
struct TaskClaim {
    id: String,
    text: String,
    source_ids: Vec<String>,
}

impl TaskReport {
    pub fn check(&self, limits: &Limits) -> Result<(), Fault> {
        let mut review = Review::default();
        let listed = self.evidence_ids();
        review.name("title", &self.title);
        review.at_most("markdown", utf16::len(&self.markdown), MAX_PROSE, "characters");
        review.evidence_count(listed.len(), limits);
        review.ids("sources", self.sources.iter().map(|source| &source.id));
        review.claims(&self.claims(), &listed.iter().map(String::as_str).collect());
        review.finish()
    }

    pub fn evidence_ids(&self) -> Vec<String> {
        distinct(self.sources.iter().filter_map(|source| source.evidence_id.as_ref()))
    }

    pub fn language(&self) -> Language {
        Language::of([&*self.title, &*self.markdown])
    }

    fn source(&self, id: &str) -> Option<(usize, &TaskSource)> {
        (1..).zip(&self.sources).find(|(_, source)| source.id == id)
    }

    fn snapshots_of<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        distinct(ids.into_iter().filter_map(|id| self.source(id)?.1.evidence_id.as_ref()))
    }

    pub fn claims(&self) -> Vec<Claim> {
        let claim = |TaskClaim { id, text, source_ids }: &TaskClaim| Claim {
            id: id.clone(),
            text: text.clone(),
            evidence_ids: self.snapshots_of(source_ids.iter().map(String::as_str)),
            dataset: None,
            citations: None,
        };
        self.claims.iter().map(claim).collect()
    }

    /// The Artifact with numbered citations, a passage for each sentence, and the list of Sources.
    pub fn body(&self, language: Language) -> Body {
        let markdown = with_line_feeds(&self.markdown);
        let text = self.prose(&markdown);
        let citations = citation::scan(text, ProseFormat::Markdown).citations;
        let mut citations = citations.iter().peekable();
        let claims: HashMap<_, _> = self.claims.iter().map(|claim| (gist(&claim.text), &claim.id)).collect();
        let Outline { mask, blocks, .. } = Outline::of(text);
        let (mut body, mut copied) = (Body { markdown: "\n\n".into(), passages: Vec::new() }, 0);
        for block in blocks {
            for sentence in sentences(&mask[block.range.clone()]) {
                let (start, end) = (block.range.start + sentence.start, block.range.start + sentence.end);
                if end <= copied {
                    continue;
                }
                let (mut words, mut cited) = (String::new(), Vec::new());
                while let Some(citation) = citations.next_if(|citation| citation.range.start < end) {
                    words += text.get(copied.max(start)..citation.range.start).unwrap_or_default().trim_end();
                    body.markdown += &text[copied..citation.range.start];
                    body.markdown += &self.numbers(citation);
                    cited.extend(&citation.ids);
                    copied = citation.range.end;
                }
                let end = end.max(copied);
                words += &text[copied.max(start)..end];
                body.markdown += &text[copied..end];
                copied = end;
                let words = markdown_text(&words).text;
                body.passages.push(Passage {
                    end: body.markdown.len(),
                    claim_ids: claims.get(&gist(&words)).map(|&id| id.clone()).into_iter().collect(),
                    is_cited: !cited.is_empty(),
                    evidence_ids: self.snapshots_of(cited),
                    text: words,
                });
            }
        }
        body.markdown += &format!("{}{}{}", &text[copied..], closer(text), self.source_list(language));
        body
    }

    /// The report has its own title line.
    fn prose<'a>(&self, markdown: &'a str) -> &'a str {
        let text = trim(markdown);
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        if first.strip_prefix("# ").is_some_and(|title| trim(title) == trim(&self.title)) { trim(rest) } else { text }
    }

    fn numbers(&self, citation: &Citation) -> String {
        let number = |id: &&str| match self.source(id) {
            Some((number, source)) if is_web(&source.uri) => format!("[{number}]({})", destination(&source.uri)),
            Some((number, _)) => number.to_string(),
            None => inline(id),
        };
        format!("[{}]", list(citation.ids.iter().map(number)))
    }

    fn source_list(&self, language: Language) -> String {
        let item = |(number, source): (usize, &TaskSource)| {
            let state = match (&source.evidence_id, source.changed) {
                (None, _) => {
                    language.pick("**Not captured again: no snapshot is sealed.**", "**未能重新抓取，未封存快照。**")
                }
                (Some(_), true) => language.pick(
                    "**Changed since Completion: the excerpt is no longer there.**",
                    "**完成后已变更：摘录已不在来源中。**",
                ),
                (Some(_), false) => language.pick("The excerpt is still there.", "摘录仍在来源中。"),
            };
            let snapshot = source.evidence_id.as_ref().map(|id| format!(" ({})", inline(id))).unwrap_or_default();
            let (title, uri, excerpt) =
                (inline(&source.title), inline(&source.uri), inline(&clip(&source.excerpt, 300)));
            format!("\n{number}. {title}, {uri}{snapshot}: “{excerpt}” {state}")
        };
        let items: String = (1..).zip(&self.sources).map(item).collect();
        if items.is_empty() { items } else { format!("\n\n## {}\n{items}", language.pick("Sources", "来源")) }
    }
}

/// A sentence states a Claim when they are equal but for spacing and the final stop.
fn gist(text: &str) -> String {
    one_line(text).trim_end_matches(['.', '。', ' ']).to_owned()
}
