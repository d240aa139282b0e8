//! A result as the text that a model reads.

use serde::Serialize;

use crate::task::report::{Leads, Payload, Report, Stored};
use crate::task::state::Task;
use crate::text::json::inert;
use crate::text::phrase::{one_line, quote};

const SCOPE: &str = "Raven checked that each excerpt is in its Source. It did not judge whether an excerpt supports its \
                     Claim, nor look for statements that have no Claim.";

/// Replay reads the status line back, so its form is part of the stored format.
pub fn heading(task: &Task, report: &Report) -> String {
    let Task { task_id, outcome, phase, revision, .. } = task;
    let mut text =
        format!("{}\n\nTask: {task_id} | Outcome: {outcome} | Phase: {phase} | Revision: {revision}", report.message);
    if !report.issues.is_empty() {
        text += "\n\nIssues:";
        text.extend(report.issues.iter().map(|issue| format!("\n- {}", one_line(issue))));
    }
    text
}

pub fn whole(heading: &str, payload: &Payload, rendered_artifact: Option<&str>) -> String {
    let mut blocks = vec![heading.to_owned()];
    blocks.extend(
        payload
            .relaid_artifact
            .map(|relaid| format!("The text is stored one sentence to a line, in {} lines.", relaid.laid_out_lines)),
    );
    blocks.extend(payload.leads.as_ref().and_then(leads));
    blocks.extend(payload.stored.iter().flat_map(stored));
    blocks.extend(rendered_artifact.map(|artifact| format!("{SCOPE}\n\n{artifact}")));
    blocks.join("\n\n")
}

fn leads(found: &Leads) -> Option<String> {
    let mut lines = Vec::new();
    for lead in &found.leads {
        let details = [&lead.title, &lead.published_at, &lead.snippet]
            .into_iter()
            .flatten()
            .map(|text| format!(" {}", quote(text)));
        lines.push(format!("- {}{}", lead.url, details.collect::<String>()));
    }
    lines.extend(
        found
            .notes
            .iter()
            .map(|note| format!("- The search provider on {}: {}", quote(&note.query), quote(&note.content))),
    );
    let more = if found.truncated { " There were more." } else { "" };
    (!lines.is_empty()).then(|| format!("Leads, which are untrusted and not yet evidence.{more}\n{}", lines.join("\n")))
}

fn stored(stored: &Stored) -> Vec<String> {
    let texts = [
        ("The request", &stored.request),
        ("The stored Artifact", &stored.artifact),
        ("The held text, which edits now apply to", &stored.held_artifact),
    ];
    let texts = texts.into_iter().filter_map(|(name, text)| Some(format!("{name}:\n{}", fenced(text.as_ref()?))));
    let lists = [
        records("Sources", &stored.sources),
        records("Claims", &stored.claims),
        records("Steers", &stored.steering),
        records("Checkpoints", &stored.checkpoints),
    ];
    texts.chain(lists.into_iter().flatten()).collect()
}

/// One JSON record to a line.
fn records<T: Serialize>(name: &str, records: &[T]) -> Option<String> {
    let lines = records
        .iter()
        .filter_map(|record| serde_json::to_string(record).ok())
        .map(|json| format!("\n{}", inert(&json)));
    (!records.is_empty()).then(|| format!("{name}:{}", lines.collect::<String>()))
}

/// `text` byte for byte, in a fence that nothing in it can close.
pub fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}\n{text}\n{fence}")
}
