//! `reuse`: the stored pages that answer a question, and how old they are.

use jiff::civil::Date;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::health;
use super::input::{NeededFreshness, Reuse};
use super::page::{Page, PageType, is_knowledge, without_citations};
use super::result::{Issue, Severity};
use super::snapshot::Snapshot;
use crate::evidence::rank::{Counts, Query};
use crate::task::value::Timestamp;
use crate::text::phrase::{clip, one_line};
use crate::text::sentence::sentences;

const TITLE_WEIGHT: u32 = 8;
const TAG_WEIGHT: u32 = 3;
const DEFAULT_AGE_DAYS: u32 = 30;
const DEFAULT_RESULTS: usize = 8;
const PASSAGE_CHARS: usize = 400;

keywords!(PageFreshness { Current, Stale, Undated });
keywords!(KnowledgeStatus { Stored });

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ReuseCandidate")]
pub struct Candidate {
    pub path: String,
    pub title: String,
    r#type: String,
    summary: String,
    /// The page's own words that answer best.
    pub passage: String,
    pub confidence: String,
    sources: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub updated: Option<String>,
    knowledge_status: KnowledgeStatus,
    pub freshness: PageFreshness,
    requires_fresh_verification: bool,
    score: f64,
}

/// The best pages, and a warning for each that could not be searched.
pub fn search(snapshot: &Snapshot, input: &Reuse, now: Timestamp) -> (Vec<Candidate>, Vec<Issue>) {
    let query = Query::new(&input.query);
    let mut pages = snapshot.pages(is_knowledge);
    let skipped = health::unreadable(snapshot).chain(pages.iter().filter_map(health::unparsable));
    let issues = skipped.map(|issue| Issue { severity: Severity::Warning, ..issue }).collect();
    pages.retain(|page| page.frontmatter.is_ok());

    let counts: Vec<_> = pages.par_iter().map(|page| count(&query, page)).collect();
    let mut ranked: Vec<_> = pages.iter().zip(query.scores(&counts)).filter(|(_, score)| *score > 0.0).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.path.cmp(b.0.path)));
    ranked.truncate(input.max_results.unwrap_or(DEFAULT_RESULTS));
    let candidate = |(page, score): (&Page, f64)| Candidate {
        path: page.path.into(),
        title: page.title(),
        r#type: page
            .text("type")
            .map(String::from)
            .or(PageType::of_path(page.path).map(|kind| kind.to_string()))
            .unwrap_or("note".into()),
        summary: page.summary(),
        passage: passage(&query, page),
        confidence: page.text("confidence").unwrap_or("unknown").into(),
        sources: page.list("sources").into_iter().map(String::from).collect(),
        updated: page.text("updated").map(String::from),
        knowledge_status: KnowledgeStatus::Stored,
        freshness: freshness(page, input.max_age_days.unwrap_or(DEFAULT_AGE_DAYS), now),
        requires_fresh_verification: input.freshness == Some(NeededFreshness::Current),
        score: (score * 1e3).ceil() / 1e3,
    };
    (ranked.into_iter().map(candidate).collect(), issues)
}

fn count(query: &Query, page: &Page) -> Counts {
    let mut counts = query.count(page.body);
    query.count_into(&mut counts, &[page.title(), page.list("aliases").join("\n")].join("\n"), TITLE_WEIGHT);
    query.count_into(&mut counts, &page.list("tags").join("\n"), TAG_WEIGHT);
    counts
}

fn freshness(page: &Page, max_age_days: u32, now: Timestamp) -> PageFreshness {
    match page.text("updated").and_then(|updated| updated.get(..10)?.parse::<Date>().ok()) {
        None => PageFreshness::Undated,
        Some(updated) if now.date().duration_since(updated).as_hours() / 24 > i64::from(max_age_days) => {
            PageFreshness::Stale
        }
        Some(_) => PageFreshness::Current,
    }
}

/// A line of the page's prose, or a sentence of a long one. The lists under an Artifact only repeat it.
fn passage(query: &Query, page: &Page) -> String {
    let body = without_citations(page.body);
    let mut is_apparatus = false;
    let prose = body.lines().filter(|line| {
        if line.starts_with('#') {
            is_apparatus = matches!(line.trim_end(), "## Sources" | "## Claim trace");
        }
        !is_apparatus && !line.starts_with('#') && !line.starts_with("<!--")
    });
    let Some(line) = query.best(prose) else { return page.summary() };
    let is_short = line.chars().count() <= PASSAGE_CHARS;
    let sentence = (!is_short).then(|| query.best(sentences(line).into_iter().map(|range| &line[range]))).flatten();
    clip(&one_line(sentence.unwrap_or(line)), PASSAGE_CHARS).into()
}
