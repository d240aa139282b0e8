//! The Artifact as its reader gets it: numbered citations, Sources, Claim trace, lineage and Limitations.
//!
//! It is made on demand, and never stored or hashed.

use super::references::{References, Work};
use super::{figures, link};
use crate::evidence::metadata::Reference;
use crate::task::state::*;
use crate::text::citation::{self, Citation};
use crate::text::escape::{closer, destination, inline};
use crate::text::layout::ProseFormat;
use crate::text::phrase::{clip, list};

/// How much of a passage the list of Sources shows. The link opens the rest.
const PASSAGE_CHARS: usize = 300;
const NAMED_AUTHORS: usize = 3;

/// An Artifact with its citations found and numbered.
pub struct Cited<'a> {
    pub task: &'a Task,
    pub text: &'a str,
    pub references: References<'a>,
    pub citations: Vec<Citation<'a>>,
}

impl<'a> Cited<'a> {
    pub fn latest(task: &'a Task, format: ProseFormat) -> Option<Self> {
        let text = task.latest_artifact.as_deref()?;
        let citations = citation::scan(text, format).citations;
        Some(Self { task, text, references: References::of(task, &citations), citations })
    }

    /// The text with each citation as bracketed numbers, which link to `target`. Its lines stay where they are.
    pub fn prose(&self, target: impl Fn(&Source) -> String) -> String {
        let (mut prose, mut copied) = (String::with_capacity(self.text.len()), 0);
        for citation in &self.citations {
            let marks = citation.ids.iter().map(|id| match self.task.source(id) {
                Some(source) if source.is_reachable() => {
                    format!("[{}]({})", self.references.number(source), target(source))
                }
                Some(source) => format!("{} — {}", self.references.number(source), source.check.status()),
                None => format!("{} — unknown", inline(id)),
            });
            prose.push_str(&self.text[copied..citation.range.start]);
            prose.push_str(&format!("[{}]", list(marks)));
            copied = citation.range.end;
        }
        prose + &self.text[copied..]
    }

    pub fn rendered(&self) -> String {
        let asserted = |kind| self.task.claims.iter().filter(move |claim| claim.is_asserted(kind));
        let trace = asserted(ClaimKind::External).map(|claim| self.trace_entry(claim));
        let sections: [(&str, Vec<String>); 4] = [
            ("Sources", self.references.works.iter().enumerate().map(|(at, work)| work_entry(at + 1, work)).collect()),
            ("Claim trace", trace.chain(figures::closing_entries(self.task)).collect()),
            ("Analysis lineage", asserted(ClaimKind::Analysis).map(|claim| lineage_entry(self.task, claim)).collect()),
            ("Limitations", limitation_entries(self.task)),
        ];
        let mut rendered = self.prose(|source| destination(&link::to_passage(source)));
        rendered += &closer(&rendered);
        for (heading, entries) in sections.iter().filter(|(_, entries)| !entries.is_empty()) {
            rendered += &format!("\n\n## {heading}\n\n{}", entries.join("\n"));
        }
        rendered
    }

    fn trace_entry(&self, claim: &Claim) -> String {
        let sources = list(self.task.support(claim).map(|source| {
            format!(
                "{} in [{}]({})",
                inline(&source.source_id),
                self.references.number(source),
                destination(source.document())
            )
        }));
        let notes = [
            qualified(claim),
            independence_note(&self.references.kinship.independence(claim)).map(|note| inline(&note)),
            contested(self.task, claim),
        ];
        let notes = notes.into_iter().chain(figures::claim_notes(self.task, claim).map(Some));
        format!("- **{}** (source says): {} — {sources}{}", inline(&claim.claim_id), inline(&claim.text), dashed(notes))
    }
}

fn dashed(notes: impl IntoIterator<Item = Option<String>>) -> String {
    notes.into_iter().flatten().map(|note| format!(" — {note}")).collect()
}

fn work_entry(number: usize, work: &Work) -> String {
    let first = work.lead();
    let mut entry = format!("{number}. [{}]({})", inline(&first.title), destination(&first.url));
    entry += &dashed([
        byline(&work.reference()),
        provenance(first),
        first.as_of.as_ref().map(|date| format!("as of {}", inline(date))),
    ]);
    let indent = " ".repeat(number.to_string().len() + 2);
    for source in &work.excerpts {
        let words = if source.is_reachable() {
            format!("“{}”", inline(&clip(source.passage(), PASSAGE_CHARS)))
        } else {
            format!("not verified ({})", source.check.status())
        };
        entry += &format!("\n{indent}- {}, {}: {words}", inline(&source.source_id), inline(&source.place()));
    }
    entry
}

/// Who published a work, where and when, as far as that is known.
fn byline(reference: &Reference) -> Option<String> {
    let shown = &reference.authors[..reference.authors.len().min(NAMED_AUTHORS)];
    let more = if shown.len() < reference.authors.len() { " et al." } else { "" };
    let authors =
        (!shown.is_empty()).then(|| format!("{}{more}", shown.join("; "))).or_else(|| reference.organization.clone());
    let container = reference.container.clone().filter(|container| Some(container) != authors.as_ref());
    let doi = reference.doi.as_ref().map(|doi| format!("doi:{doi}"));
    let parts: Vec<_> = [authors, container, reference.date.clone(), doi].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| inline(&parts.join(" · ")))
}

/// How Raven came by a Source's text. A web page it fetched itself, which goes without saying.
fn provenance(source: &Source) -> Option<String> {
    let name = inline(source.resource.source_name.as_deref().unwrap_or_default());
    let origin = match source.resource.origin {
        Origin::Web => return None,
        Origin::Local => "local file".into(),
        Origin::LlmWiki => format!("llm-wiki {name}"),
        Origin::Mcp => format!("MCP server {name}"),
    };
    Some(match &source.representation {
        Some(shown) => format!(
            "{origin}; {} text from {}, coverage {}",
            shown.derivation,
            inline(&shown.produced_by),
            shown.coverage
        ),
        None => origin,
    })
}

fn qualified(claim: &Claim) -> Option<String> {
    (claim.disposition == Disposition::Qualified).then(|| "qualified".into())
}

fn independence_note(independence: &Independence) -> Option<String> {
    Some(match independence {
        Independence::Unremarkable => return None,
        Independence::OneFamily(Family::Declared(family)) => {
            format!("single Source family \"{family}\"; not independent corroboration")
        }
        Independence::OneFamily(Family::Reprints) => {
            "single Source family (their texts largely repeat one another); not independent corroboration".into()
        }
        Independence::OneFamily(Family::OneWork) => {
            "single Source family (one work); not independent corroboration".into()
        }
        Independence::Families(families) => format!("{families} independent Source families"),
        Independence::Undeclared => "independence unverified (undeclared Source family)".into(),
    })
}

fn contested(task: &Task, claim: &Claim) -> Option<String> {
    let others = list(task.contesting(claim).map(|other| inline(&other.claim_id)));
    (!others.is_empty()).then(|| format!("contested with {others}"))
}

fn lineage_entry(task: &Task, claim: &Claim) -> String {
    let (id, text) = (inline(&claim.claim_id), inline(&claim.text));
    let ids = |ids: &[crate::task::value::Id]| list(ids.iter().map(|id| inline(id)));
    let Some(insight) = claim.insight_id.as_ref().and_then(|id| task.insight(id)) else {
        let sources =
            (!claim.legacy_source_ids.is_empty()).then(|| format!("it named {}", ids(&claim.legacy_source_ids)));
        return format!("- **{id}** (legacy untraced analysis): {text}{}", dashed([sources, contested(task, claim)]));
    };
    let assumptions: Vec<_> = claim.assumptions.iter().map(|assumption| inline(assumption)).collect();
    let assumptions = if assumptions.is_empty() { "none stated".into() } else { assumptions.join(" | ") };
    let alternatives = task.competitors(insight).map(|other| {
        let standing = if task.is_promoted(&other.insight_id) { "is also accepted" } else { "remains a candidate" };
        format!("alternative {} {standing}", inline(&other.insight_id))
    });
    let alternatives = Some(alternatives.collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty());
    format!(
        "- **{id}** (Raven inference from {}; Insight Candidate {}): {text} — Assumptions: {assumptions}{}",
        ids(&claim.derived_from_claim_ids),
        inline(&insight.insight_id),
        dashed([qualified(claim), alternatives, contested(task, claim)])
    )
}

fn limitation_entries(task: &Task) -> Vec<String> {
    let deferred = list(
        task.claims
            .iter()
            .filter(|claim| claim.disposition == Disposition::Deferred)
            .map(|claim| inline(&claim.claim_id)),
    );
    let deferred = (!deferred.is_empty()).then(|| format!("- Deferred for lack of verified support: {deferred}"));
    task.limitations
        .iter()
        .map(|limitation| format!("- {}", inline(&limitation.cause.detail)))
        .chain(deferred)
        .collect()
}
