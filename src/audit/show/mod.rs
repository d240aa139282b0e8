//! An audit for a terminal, a program, a code scanner or a browser.

mod html;
mod text;

use super::{Audit, AuditFigure, AuditOutcome, AuditStatus};
use crate::render::sarif::{self, Finding, Level, Rule};
use crate::text::phrase::{clip, count};

keywords! {
    AuditFormat { Text, Json, Sarif, Html }
}

const SCOPE: &str =
    "Only figures and quotations were compared. Whether a Source supports the rest of a sentence is not judged.";

const RULES: [Rule; 5] = [
    Rule {
        id: "contradicted",
        level: Level::Error,
        description: "A cited Source gives another value for the same thing.",
    },
    Rule {
        id: "not-found",
        level: Level::Error,
        description: "A figure or quotation was not found in the Sources cited for it.",
    },
    Rule {
        id: "unreachable",
        level: Level::Warning,
        description: "A cited Source could not be read, so the figure went unchecked.",
    },
    Rule {
        id: "uncited",
        level: Level::Note,
        description: "A figure or quotation is in a sentence that cites nothing.",
    },
    Rule {
        id: "nothing-checked",
        level: Level::Warning,
        description: "No figure or quotation was compared with a Source.",
    },
];

pub fn show(audit: &Audit, format: AuditFormat) -> String {
    match format {
        AuditFormat::Text => text::text(audit),
        AuditFormat::Json => format!("{:#}\n", serde_json::json!(audit)),
        AuditFormat::Sarif => format!("{:#}\n", sarif::log("dsh-raven audit", &RULES, &findings(audit))),
        AuditFormat::Html => html::page(audit),
    }
}

/// The outcome and what it rests on, in one line.
pub fn headline(Audit { outcome, summary, .. }: &Audit) -> String {
    let outcome = match outcome {
        AuditOutcome::Passed => "Passed",
        AuditOutcome::Failed => "Failed",
        AuditOutcome::Incomplete => "Incomplete",
    };
    if summary.figures == 0 {
        return format!("{outcome}: the report has no figure or quotation to check.");
    }
    let others = summary.counts().into_iter().filter(|&(status, count)| status != AuditStatus::Found && count > 0);
    let others: String = others.map(|(status, count)| format!(", {count} {}", label(status))).collect();
    format!("{outcome}: {} of {} found{others}.", summary.found, count(summary.figures, "figure"))
}

/// What the audit passed over, if anything.
fn omissions(Audit { summary, .. }: &Audit) -> Option<String> {
    let sentences = format!("{} with no figure or quotation", count(summary.unchecked_sentences, "cited sentence"));
    let references = format!("the wording of {}", count(summary.references, "reference"));
    let parts = [(summary.unchecked_sentences, sentences), (summary.references, references)];
    let parts: Vec<_> = parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words).collect();
    (!parts.is_empty()).then(|| format!("Not checked: {}.", parts.join("; ")))
}

fn label(status: AuditStatus) -> String {
    status.to_string().replace('-', " ")
}

/// The Source of a figure's passage, with its page.
fn origin(audit: &Audit, figure: &AuditFigure) -> Option<String> {
    let page = figure.page.map(|page| format!(", page {page}")).unwrap_or_default();
    Some(format!("{}{page}", audit.sources[figure.source?].target.address))
}

fn findings(audit: &Audit) -> Vec<Finding> {
    let finding = |rule, message, line| Finding { rule, message, path: audit.report.clone(), line: Some(line) };
    let mut findings = Vec::new();
    for sentence in &audit.sentences {
        for figure in &sentence.figures {
            let Some(&rule) = RULES.iter().find(|rule| rule.id == figure.status.to_string()) else { continue };
            let unread = sentence.sources.iter().map(|&at| &audit.sources[at]).find(|source| source.reason.is_some());
            let source = match (&figure.passage, origin(audit, figure), unread) {
                (Some(passage), Some(origin), _) => format!(" {origin}: “{passage}”"),
                (.., Some(source)) => format!(" ({})", source.target.address),
                _ => String::new(),
            };
            findings.push(finding(
                rule,
                format!("“{}”: {}{source}", clip(&figure.text, 120), figure.detail),
                sentence.line,
            ));
        }
    }
    findings.extend((audit.summary.compared() == 0).then(|| finding(RULES[4], RULES[4].description.into(), 1)));
    findings
}
