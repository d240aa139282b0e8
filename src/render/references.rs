//! Numbers the works that an Artifact cites.

use crate::evidence::metadata::Reference;
use crate::task::state::{ClaimKind, Kinship, Source, Task};
use crate::text::citation::Citation;

/// One reference: the cited excerpts of one work, which may have several addresses.
pub struct Work<'a> {
    pub excerpts: Vec<&'a Source>,
}

impl<'a> Work<'a> {
    /// The excerpt that stands for the work: the first with a reference, or else the first.
    pub fn lead(&self) -> &'a Source {
        self.excerpts.iter().find(|source| source.reference.is_some()).unwrap_or(&self.excerpts[0])
    }

    pub fn reference(&self) -> Reference {
        Reference {
            doi: self.excerpts.iter().find_map(|source| source.doi()),
            ..self.lead().reference.clone().unwrap_or_default()
        }
    }
}

/// The cited works in order of first citation.
pub struct References<'a> {
    pub works: Vec<Work<'a>>,
    pub kinship: Kinship<'a>,
}

impl<'a> References<'a> {
    /// Those of the citations, then those that only the Claim trace names.
    pub fn of(task: &'a Task, citations: &[Citation]) -> Self {
        let cited = citations.iter().flat_map(|citation| &citation.ids).filter_map(|id| task.source(id));
        let traced = task
            .claims
            .iter()
            .filter(|claim| claim.is_asserted(ClaimKind::External))
            .flat_map(|claim| task.support(claim));
        let kinship = Kinship::of(task);
        let (mut works, mut keys, mut seen) = (Vec::<Work>::new(), Vec::new(), std::collections::HashSet::new());
        for source in cited.chain(traced).filter(|source| seen.insert(&source.source_id)) {
            let key = kinship.work(source);
            match keys.iter().position(|held| *held == key) {
                Some(at) => works[at].excerpts.push(source),
                None => {
                    keys.push(key);
                    works.push(Work { excerpts: vec![source] });
                }
            }
        }
        Self { works, kinship }
    }

    pub fn number(&self, source: &Source) -> usize {
        let holds = |work: &Work| work.excerpts.iter().any(|held| std::ptr::eq(*held, source));
        self.works.iter().position(holds).map_or(0, |at| at + 1)
    }
}
