//! A claim's verdict from its snapshots and its dataset.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::body::Passage;
use super::capture::guess_kind;
use super::records::{Claim, ClaimVerdict, Hash, Integrity, Status};
use crate::cancel::{Cancel, Cancelled};
use crate::evidence::figures::{Evidence, FigureFinding, FindingStatus, Verdict, check_claim, has_figure};
use crate::evidence::{Document, DocumentKind};
use crate::text::phrase::{clip, one_line};
use crate::text::sentence::sentences;

/// Other tools know a session-anchored verdict by the start of its note.
const ANCHORED: &str =
    "会话锚定证据需人工回查会话日志 (session-anchored evidence needs a manual check of the session log)";
const NOTED_ITEMS: usize = 5;

#[derive(Clone, Debug)]
pub struct Judgement {
    pub status: Status,
    pub note: String,
}

impl Judgement {
    pub fn new(status: Status, note: impl Into<String>) -> Self {
        Self { status, note: note.into() }
    }

    /// The worse of the two.
    pub fn join(&self, other: &Self) -> Self {
        Self::new(self.status.max(other.status), format!("{} | {}", self.note, other.note))
    }

    pub fn verdict_on(&self, claim: &Claim) -> ClaimVerdict {
        ClaimVerdict { claim_id: claim.id.clone(), status: self.status, note: Some(self.note.clone()) }
    }
}

/// A sentence of the prose with a figure or quotation that no claim covers and the evidence does not hold.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ProseGap {
    pub sentence: String,
    pub note: String,
}

pub struct Snapshot<'a> {
    pub id: &'a str,
    pub hash: &'a Hash,
    pub origin: &'a str,
    pub kind: Option<DocumentKind>,
    pub truncated: bool,
    pub is_anchored: bool,
    /// `None` if the file is gone.
    pub bytes: Option<&'a [u8]>,
}

struct Item<'a> {
    id: &'a str,
    integrity: Integrity,
    is_anchored: bool,
    /// Read only if it is sound, and something rests on it.
    reading: Option<Evidence>,
}

/// A report's snapshots, each hashed and read once.
pub struct Shelf<'a> {
    items: Vec<Item<'a>>,
    places: HashMap<&'a str, usize>,
}

impl<'a> Shelf<'a> {
    pub fn new(
        snapshots: Vec<Snapshot<'a>>,
        claims: &[Claim],
        passages: &[Passage],
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let bindings = claims.iter().map(|claim| &claim.evidence_ids).chain(passages.iter().map(|it| &it.evidence_ids));
        let bound: HashSet<&str> = bindings.flatten().map(String::as_str).collect();
        let items =
            snapshots.into_par_iter().map(|Snapshot { id, hash, origin, kind, truncated, is_anchored, bytes }| {
                cancel.check()?;
                let integrity = Integrity::of(hash, bytes);
                let content =
                    bytes.filter(|_| integrity == Integrity::Ok && bound.contains(id)).map(String::from_utf8_lossy);
                let read = |content: Cow<str>| {
                    let kind = kind.unwrap_or_else(|| guess_kind(origin, &content));
                    Evidence::read(&Document { kind, content: &content, truncated }).indexed()
                };
                Ok(Item { id, integrity, is_anchored, reading: content.map(read) })
            });
        let items: Vec<_> = items.collect::<Result<_, _>>()?;
        Ok(Self { places: items.iter().enumerate().map(|(at, item)| (item.id, at)).collect(), items })
    }

    pub fn integrity(&self) -> Vec<Integrity> {
        self.items.iter().map(|item| item.integrity).collect()
    }

    fn item(&self, id: &str) -> Option<&Item<'a>> {
        self.places.get(id).map(|&at| &self.items[at])
    }

    /// The ids and readings of the sound snapshots among `ids`, each once.
    fn readings(&self, ids: &[String]) -> (Vec<&str>, Vec<&Evidence>) {
        let mut seen = HashSet::new();
        let items = ids.iter().filter(|id| seen.insert(*id)).filter_map(|id| self.item(id));
        items.filter_map(|item| Some((item.id, item.reading.as_ref()?))).unzip()
    }

    pub fn judge_all(&self, claims: &[Claim], cancel: &Cancel) -> Result<Vec<Judgement>, Cancelled> {
        claims.par_iter().map(|claim| cancel.check().map(|()| self.judge(claim))).collect()
    }

    fn judge(&self, claim: &Claim) -> Judgement {
        let bound = || claim.evidence_ids.iter().map(|id| (id, self.item(id)));
        if bound().any(|(_, item)| item.is_some_and(|item| item.is_anchored)) {
            return Judgement::new(Status::Unverified, ANCHORED);
        }
        let broken = note(bound().filter_map(|(id, item)| match item.map(|item| item.integrity) {
            Some(Integrity::Ok) => None,
            Some(integrity) => Some(format!("evidence {id} is {integrity}")),
            None => Some(format!("evidence {id} is not in the ledger")),
        }));
        if !broken.is_empty() {
            return Judgement::new(Status::Contradicted, broken);
        }
        let (ids, readings) = self.readings(&claim.evidence_ids);
        let check = check_claim(&claim.text, &readings);
        let status = match check.verdict {
            Verdict::Verified => {
                let found = note(check.findings.iter().map(|finding| clip(&finding.text, 80).into_owned()));
                return Judgement::new(Status::Verified, format!("found in the evidence: {found}"));
            }
            Verdict::Unverified if ids.is_empty() => return Judgement::new(Status::Unverified, "no evidence is bound"),
            Verdict::Unverified => return Judgement::new(Status::Unverified, "no figure or quotation to check"),
            Verdict::Insufficient => Status::Insufficient,
            Verdict::Disproven => Status::Disproven,
        };
        Judgement::new(status, faults(check.findings, &ids))
    }

    /// Holds each sentence of a passage to the evidence that it cites. What a claim states has its own verdict.
    pub fn prose_gaps(
        &self,
        passage: &Passage,
        claims: &[&Claim],
        cancel: &Cancel,
    ) -> Result<Vec<ProseGap>, Cancelled> {
        let (ids, readings) = self.readings(&passage.evidence_ids);
        let stated: HashSet<_> =
            claims.iter().flat_map(|claim| check_claim(&claim.text, &[]).findings).map(|it| it.text).collect();
        let mut gaps = Vec::new();
        for sentence in passage.text.lines().flat_map(|line| sentences(line).into_iter().map(|range| &line[range])) {
            cancel.check()?;
            if !has_figure(sentence) || claims.iter().any(|claim| claim.text == sentence) {
                continue;
            }
            let mut findings = check_claim(sentence, &readings).findings;
            // Prose may reword a claim so that its figure is no longer found. It may not give the figure to something else.
            findings.retain(|it| it.status == FindingStatus::Contradicted || !stated.contains(&it.text));
            let note = match faults(findings, &ids) {
                note if note.is_empty() => continue,
                _ if !passage.is_cited => "the sentence cites nothing".into(),
                _ if ids.is_empty() => "what the sentence cites has no snapshot".into(),
                note => note,
            };
            gaps.push(ProseGap { sentence: clip(sentence, 300).into_owned(), note });
        }
        Ok(gaps)
    }
}

/// The first few items, and how many more there are.
fn note(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(NOTED_ITEMS).collect::<Vec<_>>().join("; ");
    match items.count() {
        0 => shown,
        more => format!("{shown}; and {more} more"),
    }
}

/// What was contradicted, and then what was not found.
fn faults(mut findings: Vec<FigureFinding>, ids: &[&str]) -> String {
    findings.retain(|finding| finding.status != FindingStatus::Found);
    findings.sort_by_key(|finding| finding.status != FindingStatus::Contradicted);
    note(findings.iter().map(|finding| {
        let fault = format!("{}: {}", clip(&finding.text, 80), finding.detail.trim_end_matches('.'));
        match (finding.evidence.and_then(|at| ids.get(at)), &finding.passage) {
            (Some(id), Some(passage)) => format!("{fault} ({id}: “{}”)", clip(&one_line(passage), 200)),
            _ => fault,
        }
    }))
}

/// What came of asking the `dataQuality` service about one claim.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DatasetAnswer {
    /// The service's reply, which is not trusted to have any shape.
    Reply(Value),
    Failed(String),
}

impl DatasetAnswer {
    pub fn judge(&self, claim: &Claim) -> Judgement {
        let results = match self {
            Self::Reply(reply) => reply["results"].as_array().map_or(&[][..], Vec::as_slice),
            Self::Failed(why) => {
                return Judgement::new(Status::Unverified, format!("dataset not checked: {}", clip(why, 300)));
            }
        };
        let mut worst = Status::Verified;
        let citations = claim.citations.as_deref().unwrap_or_default();
        let faults = citations.iter().filter_map(|citation| {
            let result = results.iter().find(|result| result["id"] == citation.id).unwrap_or(&Value::Null);
            let (status, fault) = match result["status"].as_str() {
                Some("verified") => return None,
                Some("mismatch") => (Status::Disproven, format!("is {}, not {}", result["actual"], citation.value)),
                Some("not-found") => (Status::Unverified, "was not found".into()),
                _ => (Status::Unverified, "could not be checked".into()),
            };
            worst = worst.max(status);
            Some(clip(&format!("dataset value {} {fault}", citation.path), 300).into_owned())
        });
        match note(faults) {
            faults if faults.is_empty() => Judgement::new(worst, "the dataset agrees"),
            faults => Judgement::new(worst, faults),
        }
    }
}
