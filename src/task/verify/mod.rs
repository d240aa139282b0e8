//! Checks Sources: web pages by fetching them, every other origin against the tool results that showed it.

mod inspection;
mod locate;
mod lookup;
pub mod network;
mod read;
mod recapture;
mod receipt;
mod web;
pub mod whole;

use std::sync::Mutex;

use inspection::Inspection;
pub use read::READ;
pub use recapture::Recapture;
pub use receipt::as_shown;
use web::Probe;

use super::book::lock;
use super::error::{Causes, Refusal};
use super::outside::{Answer, Request, protocol};
use super::readings::Readings;
use super::settings::SourceVerification;
use super::state::{Check, Finding, Origin, Source, Task};
use super::step::{Context, Pending, Transition};
use super::value::Id;
use crate::cancel::Cancel;
use crate::evidence::{self, Document, DocumentKind, ExcerptMatch};

#[derive(Clone, Copy, PartialEq)]
pub enum Freshness {
    /// A check that passed within `sourceRecheckAfterMs` stands.
    Recent,
    Now,
}

pub fn why_web_is_unverifiable(context: &Context) -> Option<String> {
    let withheld = context.settings.source_verification == SourceVerification::StructuralOnly;
    withheld.then(|| "sourceVerification is structural-only".into()).or_else(|| context.unavailable.fetch.clone())
}

/// An action that waits for Sources to be checked, and goes on in `then`.
pub struct Verifying<Then> {
    task: Task,
    /// A request's id is its probe's index; the id after the last is the inspection's.
    probes: Vec<Mutex<Probe>>,
    inspection: Mutex<Inspection>,
    readings: Readings,
    then: Then,
}

impl<Then: FnOnce(Task, &Context) -> Transition> Verifying<Then> {
    pub fn new(mut task: Task, ids: &[Id], freshness: Freshness, context: &Context, then: Then) -> Self {
        let (probes, others) = sort_out(&mut task, ids, freshness, context);
        let inspection = Mutex::new(Inspection::new(probes.len(), others, context));
        Self { probes, inspection, readings: context.readings.clone(), task, then }
    }
}

/// A probe for each page to fetch, and the other Sources to check. Those that may not be checked are marked in `task`.
fn sort_out(task: &mut Task, ids: &[Id], freshness: Freshness, context: &Context) -> (Vec<Mutex<Probe>>, Vec<Source>) {
    let mut pages: Vec<Vec<Source>> = Vec::new();
    let mut others = Vec::new();
    for source in task.sources.iter_mut().filter(|source| ids.contains(&source.source_id)) {
        let is_web = source.resource.origin == Origin::Web;
        let unverifiable =
            || why_web_is_unverifiable(context).filter(|_| is_web).map(|why| format!("It was not fetched: {why}."));
        if let Some(detail) = task.source_policy.exclusion(&source.resource).or_else(unverifiable) {
            source.check = Check::Unavailable(Finding::at(context.now).saying(detail));
        } else if freshness == Freshness::Recent && passed_recently(source, context) {
            continue;
        } else if !is_web {
            others.push(source.clone());
        } else if let Some(page) = pages.iter_mut().find(|page| page[0].document() == source.document()) {
            page.push(source.clone());
        } else {
            pages.push(vec![source.clone()]);
        }
    }
    let probe = |(id, sources)| Mutex::new(Probe::new(id, sources, &task.source_policy, context));
    (pages.into_iter().enumerate().map(probe).collect(), others)
}

fn passed_recently(source: &Source, context: &Context) -> bool {
    let trusted = 0..i64::from(context.settings.source_recheck_after_ms);
    matches!(&source.check, Check::Reachable(finding) if trusted.contains(&context.now.millis_since(finding.checked_at)))
}

impl<Then: FnOnce(Task, &Context) -> Transition + Send + Sync> Pending for Verifying<Then> {
    fn requests(&self) -> Vec<Request> {
        self.probes.iter().filter_map(|probe| lock(probe).request()).chain(lock(&self.inspection).request()).collect()
    }

    fn answer(&self, answer: Answer, cancel: &Cancel) -> Result<Vec<Request>, Refusal> {
        let next = match self.probes.get(answer.id) {
            Some(probe) => {
                let mut probe = lock(probe);
                let next = probe.answer(answer, cancel)?;
                probe.leave_text_with(&self.readings);
                next
            }
            None => lock(&self.inspection).answer(answer, cancel)?,
        };
        Ok(Vec::from_iter(next))
    }

    fn finish(self: Box<Self>, context: &Context) -> Transition {
        if !self.requests().is_empty() {
            return Err(protocol("a request was not answered"));
        }
        let Self { mut task, probes, inspection, then, .. } = *self;
        let mut causes = Causes::default();
        let inspected = lock(&inspection).take_sources(&mut causes);
        causes.check()?;
        for checked in probes.iter().flat_map(|probe| lock(probe).take_sources()).chain(inspected) {
            if let Some(source) = task.sources.iter_mut().find(|source| source.source_id == checked.source_id) {
                *source = checked;
            }
        }
        then(task, context)
    }
}

fn match_excerpts(document: &Document, excerpts: &[&str], cancel: &Cancel) -> Result<Vec<ExcerptMatch>, Refusal> {
    evidence::match_excerpts(document, excerpts, cancel).map_err(|_| protocol("the check was cancelled"))
}

/// The check that a match amounts to. `finding` holds what is known of the retrieval.
fn judged(found: ExcerptMatch, excerpt: &str, finding: Finding) -> Check {
    match found {
        ExcerptMatch::Found { passage, plain, .. } => {
            let passage = Some(plain.unwrap_or(passage)).filter(|passage| passage != excerpt);
            Check::Reachable(Finding { passage, ..finding })
        }
        ExcerptMatch::Absent { nearest, detail } => {
            Check::Failed(Finding { nearest: nearest.map(|nearest| nearest.passage), ..finding.saying(detail) })
        }
        ExcerptMatch::Unverifiable { detail, .. } => Check::Unavailable(finding.saying(detail)),
    }
}

/// The kind of document that a file's extension announces.
fn kind_by_name(url: &url::Url) -> Option<DocumentKind> {
    match url.path().rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "md" | "markdown" | "mdx" => Some(DocumentKind::Markdown),
        "html" | "htm" | "xhtml" => Some(DocumentKind::Html),
        _ => None,
    }
}
