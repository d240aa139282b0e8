//! A report between its request and its seal. Judging it needs no hold on the ledger.

use std::collections::HashMap;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::body::Body;
use super::error::{Code, Fault};
use super::index::Entry;
use super::records::{Claim, Integrity};
use super::request::Request;
use super::task::TaskReport;
use super::verdict::{DatasetAnswer, Judgement, ProseGap, Shelf, Snapshot};
use super::words::Language;
use super::{Ledger, Limits};
use crate::cancel::{Cancel, Cancelled};
use crate::text::phrase::mention;

pub struct Draft {
    pub title: String,
    pub topic: String,
    pub language: Language,
    pub body: Body,
    pub claims: Vec<Claim>,
    pub evidence: Vec<Entry>,
}

/// What to bring to [`Draft::judge`], in this order.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "DraftNeeds")]
pub struct Needs<'a> {
    /// The hashes of the snapshots to read.
    snapshots: Vec<&'a str>,
    /// The claims to put to the `dataQuality` service.
    datasets: Vec<&'a Claim>,
}

pub struct Judged {
    /// One for each piece of evidence.
    pub integrity: Vec<Integrity>,
    /// One for each claim: from its snapshots alone, and with its dataset.
    pub by_snapshots: Vec<Judgement>,
    pub fresh: Vec<Judgement>,
    /// One list for each passage.
    pub prose: Vec<Vec<ProseGap>>,
}

impl Ledger {
    pub fn draft(&self, request: Request, limits: &Limits) -> Result<Draft, Fault> {
        let mut review = request.review(limits);
        for id in request.evidence_refs.iter().filter(|id| self.evidence(id).is_none()) {
            review.fault(format!("unknown evidence id {}. Add the evidence with evidence_add first.", mention(id)));
        }
        review.finish()?;
        let body = Body::of(&request);
        let Request { title, topic, claims, evidence_refs, language, .. } = request;
        let language = language.unwrap_or_else(|| Language::of([&*topic, &*body.markdown]));
        Ok(Draft { title, topic, language, body, claims, evidence: self.entries(&evidence_refs) })
    }

    pub fn draft_task(&self, task: TaskReport, limits: &Limits) -> Result<Draft, Fault> {
        task.check(limits)?;
        let (language, evidence) = (task.language(), self.entries(&task.evidence_ids()));
        let (body, claims) = (task.body(language), task.claims());
        Ok(Draft { topic: task.title.clone(), title: task.title, language, body, claims, evidence })
    }

    /// A registered claim alone, to judge it again.
    pub fn draft_claim(&self, id: &str) -> Result<Draft, Fault> {
        let unknown = || Code::ClaimUnknown.because(format!("the ledger has no claim {}.", mention(id)));
        let claim = self.claim(id).ok_or_else(unknown)?.claim.clone();
        Ok(Draft {
            title: String::new(),
            topic: String::new(),
            language: Language::En,
            body: Body::default(),
            evidence: self.entries(&claim.evidence_ids),
            claims: vec![claim],
        })
    }

    fn entries(&self, ids: &[String]) -> Vec<Entry> {
        ids.iter().filter_map(|id| self.entry(id)).collect()
    }
}

impl Draft {
    pub fn needs(&self) -> Needs<'_> {
        let snapshots = self.evidence.iter().map(|entry| &*entry.record.hash).collect();
        Needs { snapshots, datasets: self.dataset_claims().collect() }
    }

    fn dataset_claims(&self) -> impl Iterator<Item = &Claim> {
        let cites = |claim: &&Claim| claim.citations.as_ref().is_some_and(|citations| !citations.is_empty());
        self.claims.iter().filter(|claim| claim.dataset.is_some()).filter(cites)
    }

    pub fn judge(
        &self,
        contents: &[Option<&[u8]>],
        answers: &[DatasetAnswer],
        cancel: &Cancel,
    ) -> Result<Judged, Cancelled> {
        let snapshots = self.evidence.iter().enumerate().map(|(at, entry)| Snapshot {
            id: &entry.record.id,
            hash: &entry.record.hash,
            origin: &entry.record.origin,
            kind: entry.kind,
            truncated: entry.truncated,
            is_anchored: entry.record.session_ref.is_some(),
            bytes: contents.get(at).copied().flatten(),
        });
        let shelf = Shelf::new(snapshots.collect(), &self.claims, &self.body.passages, cancel)?;
        let by_snapshots = shelf.judge_all(&self.claims, cancel)?;

        let answers: HashMap<_, _> = self.dataset_claims().map(|claim| &claim.id).zip(answers).collect();
        let with_dataset = |(claim, judgement): (&Claim, &Judgement)| match answers.get(&claim.id) {
            Some(answer) => judgement.join(&answer.judge(claim)),
            None => judgement.clone(),
        };
        let fresh = self.claims.iter().zip(&by_snapshots).map(with_dataset).collect();

        let claims: HashMap<_, _> = self.claims.iter().map(|claim| (&claim.id, claim)).collect();
        let prose = self.body.passages.par_iter().map(|passage| {
            let cited: Vec<_> = passage.claim_ids.iter().filter_map(|id| claims.get(id).copied()).collect();
            shelf.prose_gaps(passage, &cited, cancel)
        });
        Ok(Judged { prose: prose.collect::<Result<_, _>>()?, integrity: shelf.integrity(), by_snapshots, fresh })
    }
}
