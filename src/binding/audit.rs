//! `auditSources` and `auditReport`: the two halves of an audit, with the caller's retrieving between them.

use napi::bindgen_prelude::*;
use napi_derive::napi;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::PageText;
use super::evidence::{Document, abortable, elements, invalid, limit, object, read_document, read_string};
use super::job::{Failure, Job, Outcome};
use super::json::Json;
use crate::audit::show::{self, AuditFormat};
use crate::audit::{self, Audit, AuditStatus, MAX_REPORT, MAX_SOURCES, Report, Retrieval};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AuditOptions {
    /// The report's name in the output.
    path: String,
    format: AuditFormat,
    /// The statuses that keep the report from passing.
    fail_on: Vec<AuditStatus>,
}

#[derive(Serialize, JsonSchema)]
pub struct Audited {
    audit: Audit,
    /// The outcome and the counts, in one line.
    headline: String,
    /// The audit in the format that was asked for.
    output: String,
}

/// The web pages and files that the figures and quotations of a Markdown report cite. The report may have 5,000,000
/// UTF-16 code units and 1,000 such Sources.
#[napi(ts_args_type = "report: string, signal?: AbortSignal", ts_return_type = "Promise<AuditTarget[]>", catch_unwind)]
pub fn audit_sources(env: &Env, report: Unknown, signal: Unknown) -> Result<AsyncTask<Job<Json>>> {
    let text = read_text(report);
    abortable(env, signal, move |_| {
        let report = read_report(text?)?;
        Json::of(&report.wanted().into_iter().map(|at| &report.targets[at]).collect::<Vec<_>>())
    })
}

/// Compares a report with its Sources: for each of `auditSources`, in order, its content or why there is none.
#[napi(
    ts_args_type = "report: string, sources: Array<(Document & { url?: string }) | { failure: string }>, options: AuditOptions, signal?: AbortSignal",
    ts_return_type = "Promise<Audited>",
    catch_unwind
)]
pub fn audit_report(
    env: &Env,
    report: Unknown,
    sources: Unknown,
    options: Json,
    signal: Unknown,
) -> Result<AsyncTask<Job<Json>>> {
    let (text, answers) = (read_text(report), read_answers(sources));
    abortable(env, signal, move |cancel| {
        let AuditOptions { path, format, fail_on } = options.parse("options")?;
        let (report, answers) = (read_report(text?)?, answers?);
        if answers.len() != report.wanted().len() {
            return Err(invalid("sources", "an array with one answer for each of auditSources(report)"));
        }
        let retrievals = answers.into_par_iter().map(|answer| match answer {
            Answer::Document(document, url) => {
                Retrieval::Document { evidence: document.into_evidence().indexed().into(), url }
            }
            Answer::Failure(reason) => Retrieval::Failure(reason),
        });
        let audit = audit::judge(path, &report, retrievals.collect(), &fail_on, cancel)?;
        Json::of(&Audited { headline: show::headline(&audit), output: show::show(&audit, format), audit })
    })
}

enum Answer {
    Document(Document, Option<String>),
    Failure(String),
}

fn read_text(report: Unknown) -> Outcome<PageText> {
    let text = read_string(report, MAX_REPORT).map_err(|_| invalid("report", "a string"))?;
    text.ok_or_else(|| limit("report", "UTF-16 code units", MAX_REPORT))
}

fn read_report(text: PageText) -> Outcome<Report> {
    let report = Report::read(&text.into_string()).ok_or_else(|| {
        Failure::Error(
            "limit-exceeded: report has lists, quotes or tables too deep or wide to parse; flatten them".into(),
        )
    })?;
    if report.wanted().len() > MAX_SOURCES {
        return Err(limit("report", "Sources", MAX_SOURCES));
    }
    Ok(report)
}

fn read_answers(sources: Unknown) -> Outcome<Vec<Answer>> {
    let read = |(index, source): (usize, Option<Unknown>)| {
        let name = format!("sources[{index}]");
        let text = |key| {
            let field = source
                .and_then(object)
                .map_or(Ok(None), |fields| fields.get_named_property_unchecked::<Option<String>>(key));
            field.map_err(|_| invalid(&format!("{name}.{key}"), "a string"))
        };
        Ok(match text("failure")? {
            Some(reason) => Answer::Failure(reason),
            None => Answer::Document(read_document(source, &name)?, text("url")?),
        })
    };
    elements(sources).ok_or_else(|| invalid("sources", "an array"))?.enumerate().map(read).collect()
}
