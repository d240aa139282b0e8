//! Finds whole documents among the session's tool results, for a wiki to keep.

use super::locate::file_kind;
use super::lookup::Lookup;
use super::read::{self, READ};
use super::receipt::{Receipt, Subject};
use crate::evidence::DocumentKind;
use crate::task::error::Refusal;
use crate::task::outside::{Answer, Request, protocol};
use crate::task::state::{Coverage, Derivation, Representation, Resource};
use crate::task::value::Text;

pub struct Wanted {
    pub resource: Resource,
    /// None when the resource could not be converted.
    pub shown: Option<Representation>,
}

pub struct Attested {
    /// Without its `markdown`, which has a Source's limit and not a document's.
    pub shown: Representation,
    pub text: String,
}

/// A document, and its text or why it has none.
pub type Outcome = (Wanted, Result<Attested, String>);

pub struct Attestation {
    lookup: Lookup,
    documents: Vec<Outcome>,
}

impl Attestation {
    pub fn new(wanted: Vec<Wanted>, cwd: Option<String>) -> Self {
        let lookup = Lookup::new(0, wanted.iter().any(|wanted| wanted.shown.is_some()), cwd);
        Self {
            lookup,
            documents: wanted
                .into_iter()
                .map(|wanted| (wanted, Err("it could not be converted to Markdown".into())))
                .collect(),
        }
    }

    pub fn requests(&self) -> Vec<Request> {
        Vec::from_iter(self.lookup.request())
    }

    pub fn answer(&mut self, answer: Answer) -> Result<Vec<Request>, Refusal> {
        let wanted = self.documents.iter().filter_map(|(wanted, _)| Some((&wanted.resource, wanted.shown.as_ref()?)));
        if let Some(found) = self.lookup.answer(answer.reply, wanted)? {
            for (Wanted { resource, shown }, outcome) in &mut self.documents {
                let (subject, Some(shown)) = (self.lookup.subject(resource), shown.as_ref()) else { continue };
                *outcome = match &found {
                    Ok(found) if shown.markdown.is_some() => declared(subject, shown, &found.receipts(subject, shown)),
                    Ok(found) => returned(subject, shown, &found.receipts(subject, shown)),
                    Err(trouble) => Err(format!("the session's tool results could not be read: {trouble}")),
                };
            }
        }
        Ok(self.requests())
    }

    pub fn finish(self) -> Result<Vec<Outcome>, Refusal> {
        self.requests().is_empty().then_some(self.documents).ok_or_else(|| protocol("a request was not answered"))
    }
}

fn attested(shown: &Representation, call_id: &str, text: String) -> Attested {
    Attested {
        shown: Representation { inspection_call_id: Some(Text::clipped(call_id)), markdown: None, ..shown.clone() },
        text,
    }
}

fn unseen(shown: &Representation) -> String {
    format!(
        "no {} result in this session shows all of it. Open all of it with that tool, then try again",
        shown.produced_by
    )
}

/// The text that the model spelled out, if a receipt has the same.
fn declared(subject: Subject, shown: &Representation, receipts: &[Receipt]) -> Result<Attested, String> {
    let text = shown.markdown.as_deref().unwrap_or_default();
    match receipts.iter().rev().find(|receipt| subject.attested_text(receipt, shown).is_ok()) {
        Some(receipt) => Ok(attested(shown, &receipt.call.call_id, text.into())),
        None => Err(match receipts.last().and_then(|newest| subject.attested_text(newest, shown).err()) {
            Some(why) => format!("the newest call does not attest the representation: {why}. Leave representation out"),
            None => unseen(shown),
        }),
    }
}

/// The newest whole text that the tool returned. A file may have been read in parts.
fn returned(subject: Subject, shown: &Representation, receipts: &[Receipt]) -> Result<Attested, String> {
    if *shown.produced_by != *READ {
        let Receipt { call, result } =
            receipts.last().filter(|newest| !newest.result.clipped).ok_or_else(|| unseen(shown))?;
        return Ok(attested(&Representation::from_tool(&call.name), &call.call_id, result.text.clone()));
    }
    let reads: Vec<_> = receipts
        .iter()
        .filter_map(|receipt| Some((receipt.call.call_id.as_str(), subject.lines_in(receipt)?)))
        .collect();
    let run = read::runs(&reads).into_iter().find(|run| run.is_whole_file).ok_or_else(|| unseen(shown))?;
    let is_original = file_kind(subject.resource) == Some(DocumentKind::Markdown);
    let derivation = if is_original { Derivation::Original } else { Derivation::Converted };
    Ok(attested(
        &Representation { derivation, coverage: Coverage::Full, ..shown.clone() },
        run.call_ids[0],
        run.text + "\n",
    ))
}
