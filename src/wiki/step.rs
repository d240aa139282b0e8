//! One call of `raven_workspace`: it takes the wiki's files and any receipts, and finishes in a result.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::index::Index;
use super::input::{self, Action, AdoptKind, NeededFreshness, Reuse, Whole};
use super::plan::{self, LogEntry, Plan, Writes, marker};
use super::result::{Findings, WorkspaceReply};
use super::snapshot::Snapshot;
use super::{digest, grow, health, ingest, path, reuse};
use crate::render::artifact::Cited;
use crate::task::Book;
use crate::task::error::{Code, Refusal};
use crate::task::input::shape;
use crate::task::settings::Settings;
use crate::task::state::Task;
use crate::task::value::{Timestamp, trim};
use crate::task::verify::whole::Attestation;
use crate::text::phrase::count;

#[derive(Debug, Deserialize, JsonSchema)]
pub struct WorkspaceCall {
    /// Checked by the engine, whatever their type.
    #[serde(default)]
    #[schemars(with = "Action")]
    arguments: Value,
    now: Timestamp,
    /// The folder that relative paths start from.
    cwd: Option<String>,
    #[serde(default)]
    settings: Settings,
}

pub struct WorkspaceStep {
    name: String,
    action: Action,
    /// The Task that `grow` adds.
    task: Option<Arc<Task>>,
    /// The caller fills it when there is a `root`.
    pub snapshot: Snapshot,
    /// The caller answers its requests.
    pub attestation: Attestation,
    now: Timestamp,
    settings: Settings,
}

impl WorkspaceStep {
    pub fn begin(book: &Book, WorkspaceCall { arguments, now, cwd, settings }: WorkspaceCall) -> Result<Self, Refusal> {
        let name = trim(arguments["action"].as_str().unwrap_or_default()).to_owned();
        let action: Action = shape::read_action(&input::SCHEMA, arguments)?;
        check_fields(&action)?;
        let task = if let Action::Grow(input) = &action { Some(completed(book.task(&input.task_id)?)?) } else { None };
        let mut snapshot = Snapshot::pasted(action.wiki().files.as_deref().unwrap_or_default())?;
        snapshot.root = action.wiki().root.as_deref().map(String::from);
        let attestation = Attestation::new(ingest::wanted(action.documents(), cwd.as_deref())?, cwd);
        Ok(Self { name, action, task, snapshot, attestation, now, settings })
    }

    pub fn finish(self) -> Result<WorkspaceReply, Refusal> {
        let Self { name, action, task, snapshot, attestation, now, settings } = self;
        let planned = |own: Writes, entry: Option<LogEntry>| {
            let plan = Plan::new(&snapshot, own, entry, now)?;
            let message = match plan.is_empty() {
                true => "There is nothing to write.".into(),
                false => format!(
                    "Raven has written nothing: apply these {} with your file tools.",
                    count(plan.writes.pages.len(), "page")
                ),
            };
            Ok::<_, Refusal>(Findings { message, plan, ..Findings::default() })
        };
        let entry = |operation, subject: &str, id: &str| LogEntry {
            operation,
            subject: subject.into(),
            details: Vec::new(),
            marker: marker(&[operation, id]),
        };
        let findings = match &action {
            Action::Initialize(_) => {
                let is_whole =
                    [path::SCHEMA, path::INDEX, path::LOG].iter().all(|path| !snapshot.named(path).is_empty());
                planned(
                    Writes::default(),
                    (!is_whole).then(|| entry("initialize", "Raven-compatible llm-wiki", "llm-wiki")),
                )?
            }
            Action::Adopt(_) | Action::Ingest(_) if action.documents().is_empty() => planned(Writes::default(), None)?,
            Action::Adopt(_) | Action::Ingest(_) => {
                let adopts = matches!(action, Action::Adopt(_));
                let ingested = ingest::ingest(&snapshot, action.documents(), attestation.finish()?, adopts, now)?;
                Findings { issues: ingested.issues, ..planned(ingested.writes, Some(ingested.entry))? }
            }
            Action::Grow(input) => {
                let cited = task
                    .as_deref()
                    .and_then(|task| Cited::latest(task, settings.prose_format))
                    .expect("a completed Task has an Artifact");
                let (writes, entry) = grow::grow(&snapshot, &cited, input)?;
                planned(writes, Some(entry))?
            }
            Action::Maintain(_) => {
                let writes = rebuilt_index(&snapshot)?;
                let entry =
                    writes.pages.first().map(|index| entry("maintain", "wiki structure", &digest(&[&index.content])));
                planned(writes, entry)?
            }
            Action::Health(_) => {
                Findings { issues: health::issues(&snapshot), judges_health: true, ..Findings::default() }
            }
            Action::Reuse(input) => found(&snapshot, input, now),
            Action::Check(input) => {
                plan::check(&snapshot, &input.preconditions)?;
                Findings { message: "Every precondition holds.".into(), ..Findings::default() }
            }
        };
        Ok(WorkspaceReply::of(name, snapshot.root, findings))
    }
}

fn check_fields(action: &Action) -> Result<(), Refusal> {
    let fault = match action {
        _ if action.wiki().root.is_some() && action.wiki().files.is_some() => {
            "root and files are both given. Give only root."
        }
        Action::Maintain(Whole { wiki, complete: false }) | Action::Health(Whole { wiki, complete: false })
            if wiki.root.is_none() =>
        {
            "complete is not true, and part of a wiki cannot speak for all of it. Give root; or every page in files, with complete: true."
        }
        Action::Adopt(input) if input.kind == AdoptKind::Wiki && !input.documents.is_empty() => {
            "documents is not for kind wiki. Give kind folder, or use ingest."
        }
        _ => return Ok(()),
    };
    Err(Code::InvalidValue.because(fault))
}

fn completed(task: Arc<Task>) -> Result<Arc<Task>, Refusal> {
    if task.phase.is_final() && task.latest_artifact.is_some() {
        return Ok(task);
    }
    Err(Code::TaskPhase.because(format!(
        "Task {} is {}, and only a completed Task grows a wiki. Complete it first.",
        task.task_id, task.phase
    )))
}

fn rebuilt_index(snapshot: &Snapshot) -> Result<Writes, Refusal> {
    let (pages, mut writes) = (snapshot.pages(|_| true), Writes::default());
    let index = Index::of(&pages);
    match snapshot.open(path::INDEX)? {
        Some((_, text)) if index.is_listed_by(text) => {}
        Some((path, text)) => {
            writes.push(path, Some(text), index.text().replace('\n', super::frontmatter::line_end(text)))
        }
        None => writes.push(path::INDEX, None, index.text()),
    }
    Ok(writes)
}

fn found(snapshot: &Snapshot, input: &Reuse, now: Timestamp) -> Findings {
    let (candidates, issues) = reuse::search(snapshot, input, now);
    let advice = match input.freshness {
        _ if snapshot.groups().next().is_none() => "The wiki has no pages: check root.",
        _ if candidates.is_empty() => "Try other words, or research it afresh.",
        Some(NeededFreshness::Current) => {
            "This is stored knowledge, and a current fact is wanted: reopen the original Source before you rely on it."
        }
        _ => {
            "Read a page to cite it. For a fact that changes, such as a price, status or count, reopen the original Source."
        }
    };
    Findings {
        message: format!("Found {}. {advice}", count(candidates.len(), "page")),
        issues,
        candidates: Some(candidates),
        ..Findings::default()
    }
}
