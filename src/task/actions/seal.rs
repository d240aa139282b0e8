//! `export` with `seal`: captures a completed Task's Sources again, and hands them to the evidence ledger.

use std::collections::HashMap;
use std::sync::Mutex;

use super::citations::Cited;
use crate::cancel::Cancel;
use crate::evidence::figures::Evidence;
use crate::task::book::lock;
use crate::task::error::{Causes, Refusal};
use crate::task::input::Export;
use crate::task::outside::{Answer, Need, Reply, Request, protocol};
use crate::task::report::Report;
use crate::task::sealing::{SealClaim, SealOrder, SealSource, SealedTask};
use crate::task::state::*;
use crate::task::step::{Context, Pending, Transition};
use crate::task::value::Id;
use crate::task::verify::Recapture;
use crate::text::phrase::list;

const REFUSED: &str = "Nothing was sealed.";

struct Sealing {
    task: Task,
    input: Export,
    relevant: Vec<Id>,
    recapture: Recapture,
    stage: Mutex<Stage>,
}

enum Stage {
    Capturing,
    /// `edited` names the Sources whose page differs somewhere else than in the excerpt.
    Ordered {
        edited: Vec<Id>,
    },
    Done(Result<SealedTask, String>),
}

pub fn begin(task: Task, input: Export, context: &Context) -> Box<dyn Pending> {
    let problem = match &context.unavailable.ledger {
        Some(why) => Some(format!(
            "Sealing needs the evidence ledger, and {why}. The user can add it with the installer's --with-ledger."
        )),
        None if !task.phase.is_final() => Some(format!("The Task is {}. Complete it, then seal.", task.phase)),
        None => None,
    };
    if let Some(problem) = problem {
        return Box::new((task, Report::needing_revision(REFUSED, vec![problem])));
    }
    let artifact = task.latest_artifact.as_deref().unwrap_or_default();
    let relevant = Cited::read(&task, artifact, &[], &context.settings, &mut Causes::default()).relevant(&task);
    let recapture = Recapture::new(&task, &relevant, context);
    Box::new(Sealing { task, input, relevant, recapture, stage: Mutex::new(Stage::Capturing) })
}

impl Sealing {
    /// The request to seal, the one time that every page is in.
    fn order_when_ready(&self) -> Option<Request> {
        let mut stage = lock(&self.stage);
        if !matches!(*stage, Stage::Capturing) || !self.recapture.requests().is_empty() {
            return None;
        }
        let (order, edited) = self.order();
        *stage = Stage::Ordered { edited };
        Some(Request::new(self.recapture.next_id(), Need::Seal(order)))
    }

    fn order(&self) -> (SealOrder, Vec<Id>) {
        let (mut documents, mut edited, mut now) = (Vec::new(), Vec::new(), HashMap::new());
        for (page, sources) in self.recapture.take_pages() {
            let digest = page.as_ref().map(|page| Gist::digest_of(Evidence::read(&page.document()).text()));
            for source in sources {
                let status = source.check.status();
                if source.is_reachable() && source.gist.is_some_and(|gist| Some(gist.digest) != digest) {
                    edited.push(source.source_id.clone());
                }
                // A challenge page, or one cut off before the excerpt, shows neither that it stands nor that it is gone.
                let document = (page.is_some() && status != CheckStatus::Unavailable).then_some(documents.len());
                now.insert(source.source_id, (document, status == CheckStatus::Failed));
            }
            documents.extend(page);
        }
        let sources = self.relevant.iter().filter_map(|id| self.task.source(id)).map(|source| {
            let (document, changed) = now.get(&source.source_id).copied().unwrap_or_default();
            SealSource {
                id: source.source_id.clone(),
                title: source.title.to_string(),
                uri: source.url.to_string(),
                excerpt: source.passage().into(),
                document,
                changed,
            }
        });
        let claims = self.task.claims.iter().filter(|claim| claim.kind == ClaimKind::External && claim.is_accepted());
        let order = SealOrder {
            title: self.input.title.as_deref().unwrap_or(self.task.default_title()).into(),
            markdown: self.task.latest_artifact.as_deref().unwrap_or_default().into(),
            sources: sources.collect(),
            claims: claims.map(SealClaim::of).collect(),
            documents,
        };
        (order, edited)
    }
}

impl Pending for Sealing {
    fn requests(&self) -> Vec<Request> {
        self.recapture.requests().into_iter().chain(self.order_when_ready()).collect()
    }

    fn answer(&self, answer: Answer, cancel: &Cancel) -> Result<Vec<Request>, Refusal> {
        if answer.id != self.recapture.next_id() {
            return Ok(Vec::from_iter(self.recapture.answer(answer, cancel)?.or_else(|| self.order_when_ready())));
        }
        let mut stage = lock(&self.stage);
        let Stage::Ordered { edited } = &mut *stage else { return Err(protocol("an answer has an unknown id")) };
        *stage = Stage::Done(match answer.reply {
            Reply::Seal(sealed) => Ok(SealedTask { edited: std::mem::take(edited), ..sealed }),
            trouble => Err(trouble.into_trouble()?),
        });
        Ok(Vec::new())
    }

    fn finish(self: Box<Self>, _: &Context) -> Transition {
        let Self { task, input, stage, .. } = *self;
        let report = match std::mem::replace(&mut *lock(&stage), Stage::Capturing) {
            Stage::Done(Ok(sealed)) => {
                let mut report = Report::saying("Sealed. Give the user the report's folder, its seal and any issue.");
                report.issues = drift(&sealed);
                report.payload.sealed = Some(sealed);
                report.export = input.format.is_some().then_some(input);
                report
            }
            Stage::Done(Err(trouble)) => Report::needing_revision(REFUSED, vec![trouble]),
            _ => return Err(protocol("a request was not answered")),
        };
        Ok((task, report))
    }
}

fn drift(sealed: &SealedTask) -> Vec<String> {
    let groups = [
        ("Changed since Completion, and the excerpt is gone", &sealed.changed),
        ("Changed since Completion, though the excerpt stands", &sealed.edited),
        ("Could not be captured again, so the report has no snapshot of", &sealed.uncaptured),
    ];
    groups.iter().filter(|(_, ids)| !ids.is_empty()).map(|(what, ids)| format!("{what}: {}.", list(*ids))).collect()
}
