//! Checks the Sources that are not web pages. Raven opens none of them: only what a tool returned is evidence.

use std::collections::{BTreeMap, BTreeSet};

use super::receipt::{Receipt, Subject};
use super::{judged, locate};
use crate::cancel::Cancel;
use crate::task::error::{Causes, Code, Refusal};
use crate::task::outside::{Answer, Need, Reply, Request, ToolCall, ToolResult, protocol};
use crate::task::state::{Check, Finding, Markdown, Representation, Source};
use crate::task::step::Context;
use crate::task::value::{Text, Timestamp};
use crate::text::phrase::mention;

/// The newest calls that are searched for one Source.
const RECEIPTS_PER_SOURCE: usize = 512;

enum Stage {
    Listing,
    Reading { calls: Vec<ToolCall>, indexes: Vec<usize> },
    Done,
}

pub struct Inspection {
    id: usize,
    stage: Stage,
    /// Those that need a receipt.
    waiting: Vec<Source>,
    checked: Vec<Source>,
    refusals: Vec<String>,
    cwd: Option<String>,
    now: Timestamp,
}

impl Inspection {
    pub fn new(id: usize, sources: Vec<Source>, context: &Context) -> Self {
        let (mut waiting, mut checked) = (Vec::new(), Vec::new());
        for mut source in sources {
            match source.representation.as_ref().map(|shown| shown.markdown.as_deref()) {
                None | Some(Some("")) => {
                    source.check =
                        unavailable(context.now, "It could not be converted to text, so the excerpt cannot be checked.")
                }
                // The hash stands in for the receipt, which may be in another Team member's log.
                Some(_) if source.is_attested() => check_stored(&mut source, context.now),
                Some(_) => {
                    waiting.push(source);
                    continue;
                }
            }
            checked.push(source);
        }
        let stage = if waiting.is_empty() { Stage::Done } else { Stage::Listing };
        Self { id, stage, waiting, checked, refusals: Vec::new(), cwd: context.cwd.clone(), now: context.now }
    }

    pub fn request(&self) -> Option<Request> {
        match &self.stage {
            Stage::Listing => Some(Request::new(self.id, Need::ToolCalls)),
            Stage::Reading { indexes, .. } => {
                Some(Request::new(self.id, Need::ToolResults { indexes: indexes.clone() }))
            }
            Stage::Done => None,
        }
    }

    pub fn answer(&mut self, answer: Answer, cancel: &Cancel) -> Result<Option<Request>, Refusal> {
        match (std::mem::replace(&mut self.stage, Stage::Done), answer.reply) {
            (Stage::Listing, Reply::ToolCalls { calls }) => {
                let wanted: BTreeSet<_> =
                    self.waiting.iter().flat_map(|source| self.candidates(source, &calls)).collect();
                self.stage = Stage::Reading { indexes: wanted.into_iter().collect(), calls };
            }
            (Stage::Reading { calls, indexes }, Reply::ToolResults { results }) if results.len() == indexes.len() => {
                self.check(&calls, &indexes.into_iter().zip(results).collect(), cancel)?;
            }
            (Stage::Done, _) => return Err(protocol("an answer has an unknown id")),
            (_, trouble) => {
                let check = unavailable(
                    self.now,
                    &format!("The session's tool results could not be read: {}", trouble.into_trouble()?),
                );
                self.checked.extend(self.waiting.drain(..).map(|source| Source { check: check.clone(), ..source }));
            }
        }
        Ok(self.request())
    }

    pub fn take_sources(&mut self, causes: &mut Causes) -> Vec<Source> {
        self.refusals.drain(..).for_each(|refusal| causes.add(Code::InvalidValue, refusal));
        std::mem::take(&mut self.checked)
    }

    fn subject<'a>(&'a self, source: &'a Source) -> Subject<'a> {
        Subject { resource: &source.resource, cwd: self.cwd.as_deref() }
    }

    /// The places in `calls` of those that may have shown `source`, oldest first.
    fn candidates(&self, source: &Source, calls: &[ToolCall]) -> Vec<usize> {
        let shows = |at: &usize| {
            source.representation.as_ref().is_some_and(|shown| self.subject(source).may_be_shown_by(&calls[*at], shown))
        };
        let mut newest: Vec<_> = (0..calls.len()).rev().filter(shows).take(RECEIPTS_PER_SOURCE).collect();
        newest.reverse();
        newest
    }

    fn check(
        &mut self,
        calls: &[ToolCall],
        results: &BTreeMap<usize, ToolResult>,
        cancel: &Cancel,
    ) -> Result<(), Refusal> {
        let mut waiting = std::mem::take(&mut self.waiting);
        while let Some(first) = waiting.first().cloned() {
            let receipt = |at| Some(Receipt { call: &calls[at], result: results.get(&at)? });
            let receipts: Vec<_> = self.candidates(&first, calls).into_iter().filter_map(receipt).collect();
            let mut alike: Vec<_> = waiting
                .extract_if(.., |other| {
                    (&other.resource, &other.representation) == (&first.resource, &first.representation)
                })
                .collect();
            match first.representation.filter(|shown| shown.markdown.is_some()) {
                Some(declared) => alike.iter_mut().for_each(|source| self.attest(source, &declared, &receipts)),
                None => locate::check(&mut alike, &receipts, self.cwd.as_deref(), self.now, cancel)?,
            }
            self.checked.append(&mut alike);
        }
        Ok(())
    }

    /// Checks a representation that the model spelled out against the receipt that it claims.
    fn attest(&mut self, source: &mut Source, declared: &Representation, receipts: &[Receipt]) {
        let subject = self.subject(source);
        let attested = |receipt: &Receipt| {
            subject.attested_text(receipt, declared).map(|text| (receipt.call.call_id.clone(), text))
        };
        let (call_id, text) = match (&declared.inspection_call_id, receipts) {
            (Some(id), [receipt]) => match attested(receipt) {
                Ok(found) => found,
                Err(why) => {
                    let detail = format!(
                        "Call {} does not attest the representation: {why}. Resend the Source without representation.",
                        mention(id)
                    );
                    source.check = Check::Failed(Finding::at(self.now).saying(detail));
                    return;
                }
            },
            (Some(id), _) => {
                source.check = unavailable(
                    self.now,
                    &format!(
                        "This session has no single successful call {}. Resend the Source without representation.",
                        mention(id)
                    ),
                );
                return;
            }
            (None, _) => match receipts.iter().rev().find_map(|receipt| attested(receipt).ok()) {
                Some(found) => found,
                None => {
                    return self.refusals.push(format!(
                        "representation of Source {} matches no {} result in this session in resource, coverage and markdown. \
                         Open the resource with that tool, and send the Source without representation: Raven finds the receipt.",
                        source.source_id, declared.produced_by
                    ));
                }
            },
        };
        let markdown = Markdown::try_from(text).ok().or_else(|| declared.markdown.clone());
        let shown = Representation { inspection_call_id: Some(Text::clipped(&call_id)), markdown, ..declared.clone() };
        source.inspection_sha256 = Some(source.resource.inspection_sha256(&shown));
        source.representation = Some(shown);
        check_stored(source, self.now);
    }
}

fn unavailable(now: Timestamp, detail: &str) -> Check {
    Check::Unavailable(Finding::at(now).saying(detail))
}

/// The stored text is short, so this is not worth cancelling.
fn check_stored(source: &mut Source, now: Timestamp) {
    let text = source.representation.as_ref().and_then(|shown| shown.markdown.as_deref()).unwrap_or_default();
    if let Some(found) = locate::find(text, source, &[&source.excerpt], &Cancel::default()).into_iter().flatten().next()
    {
        source.check = judged(found, &source.excerpt, Finding::at(now));
    }
}
