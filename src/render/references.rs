//! Numbers the works that an Artifact cites, and judges whether a Claim's Sources are independent.

use crate::task::state::{Claim, ClaimKind, Source, Task};
use crate::text::citation::Citation;

/// The cited works in order of first citation, each with its cited excerpts.
pub struct References<'a> {
    pub works: Vec<Vec<&'a Source>>,
}

impl<'a> References<'a> {
    /// Those of the citations, then those that only the Claim trace names.
    pub fn of(task: &'a Task, citations: &[Citation]) -> Self {
        let cited = citations.iter().flat_map(|citation| &citation.ids).filter_map(|id| task.source(id));
        let traced = task
            .claims
            .iter()
            .filter(|claim| claim.is_asserted(ClaimKind::External))
            .flat_map(|claim| support(task, claim));
        let mut works: Vec<Vec<&Source>> = Vec::new();
        for source in cited.chain(traced) {
            match works.iter_mut().find(|work| work[0].document() == source.document()) {
                Some(work) if work.iter().any(|held| held.source_id == source.source_id) => {}
                Some(work) => work.push(source),
                None => works.push(vec![source]),
            }
        }
        Self { works }
    }

    pub fn number(&self, source: &Source) -> usize {
        self.works.iter().position(|work| work[0].document() == source.document()).map_or(0, |at| at + 1)
    }
}

/// The Sources that really stand under a Claim.
pub fn support<'a>(task: &'a Task, claim: &'a Claim) -> impl Iterator<Item = &'a Source> {
    task.sources_of(claim).filter(|source| source.is_reachable())
}

#[derive(Debug, PartialEq)]
pub enum Independence<'a> {
    /// One Source, or several that are each of their own declared family.
    Unremarkable,
    /// They all go back to one record; the name is its declared family, if any.
    OneFamily(Option<&'a str>),
    /// Some go back to one record, which leaves this many.
    Families(usize),
    Undeclared,
}

pub fn independence<'a>(task: &'a Task, claim: &'a Claim) -> Independence<'a> {
    let sources: Vec<_> = support(task, claim).collect();
    // One excerpt's declared family holds for every excerpt of its document.
    let family = |source: &Source| {
        task.sources
            .iter()
            .filter(|other| other.document() == source.document())
            .find_map(|other| other.source_family.as_deref())
    };
    let mut origins: Vec<_> = sources.iter().map(|source| family(source).ok_or(source.document())).collect();
    origins.sort_unstable();
    origins.dedup();
    match origins.as_slice() {
        _ if sources.len() < 2 => Independence::Unremarkable,
        [only] => Independence::OneFamily(only.ok()),
        _ if origins.iter().any(Result::is_err) => Independence::Undeclared,
        _ if origins.len() < sources.len() => Independence::Families(origins.len()),
        _ => Independence::Unremarkable,
    }
}
