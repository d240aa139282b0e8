//! One page with no script and nothing to load: each sentence beside the passages that bear on it.

use super::{SCOPE, headline, label, omissions};
use crate::audit::target::TargetKind;
use crate::audit::{Audit, AuditFigure, AuditSentence, AuditSource, AuditStatus};
use crate::evidence::figures::Span;
use crate::text::phrase::clip;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

pub fn page(audit: &Audit) -> String {
    let (name, style) = (escape(&audit.report), include_str!("page.css"));
    let omissions = omissions(audit).unwrap_or_default();
    let counts = audit.summary.counts().into_iter().filter(|&(_, count)| count > 0);
    let bar: String =
        counts.clone().map(|(status, count)| format!(r#"<i class="{status}" style="flex:{count}"></i>"#)).collect();
    let unchecked = Some((AuditStatus::Unchecked, audit.summary.unchecked_sentences)).filter(|&(_, count)| count > 0);
    let filters: String = counts.chain(unchecked).map(filter).collect();
    let sentences: String = audit.sentences.iter().map(|sentence| row(audit, sentence)).collect();
    let sources: String = audit.sources.iter().map(source_entry).collect();
    let sources = if sources.is_empty() { sources } else { format!("<h2>Sources</h2>\n<ul>\n{sources}</ul>") };
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Audit of {name}</title>
<style>
{style}</style>
<header>
<h1>Audit of {name}</h1>
<p class="outcome">{}</p>
<div class="bar" aria-hidden="true">{bar}</div>
<p class="note">{SCOPE} {omissions}</p>
<div class="filters" role="group" aria-label="Show">{filters}</div>
</header>
<main>
{sentences}</main>
<footer>
{sources}
</footer>
</html>
"#,
        headline(audit)
    )
}

fn filter((status, count): (AuditStatus, usize)) -> String {
    let (checked, words) = match status {
        AuditStatus::Unchecked => ("", "cited, with nothing to compare".into()),
        _ => (" checked", label(status)),
    };
    format!(r#"<label class="{status}"><input type="checkbox" id="{status}"{checked}> {count} {words}</label>"#)
}

fn row(audit: &Audit, sentence: &AuditSentence) -> String {
    let AuditSentence { line, text, columns, status, sources, figures } = sentence;
    let words = marked(text, figures.iter().map(|figure| (figure.span, figure.status)));
    let columns = columns.iter().map(|columns| format!(r#"<p class="note" dir="auto">{}</p>"#, escape(columns)));
    let columns: String = columns.collect();
    let groups = figures.chunk_by(|a, b| (&a.passage, a.source) == (&b.passage, b.source));
    let mut findings: String = groups.map(|group| finding(audit, sentence, group)).collect();
    if figures.is_empty() {
        findings = format!(r#"<p class="note">No figure or quotation to compare.</p>{}"#, cited(audit, sources));
    }
    format!(
        r#"<article class="{status}" data-line="{line}"><div><p class="note"><b>{}</b> · line {line}</p>{columns}<p class="sentence" dir="auto">{words}</p></div><div>{findings}</div></article>
"#,
        label(*status)
    )
}

/// The figures that share one passage, or have none.
fn finding(audit: &Audit, sentence: &AuditSentence, figures: &[AuditFigure]) -> String {
    let first = &figures[0];
    let verdicts =
        figures.chunk_by(|a, b| a.status == b.status && (a.status == AuditStatus::Found || a.detail == b.detail));
    let verdicts = verdicts.map(|alike| {
        let words: Vec<_> =
            alike.iter().map(|figure| format!("<bdi>{}</bdi>", escape(&clip(&figure.text, 60)))).collect();
        let status = alike[0].status;
        let detail = if status == AuditStatus::Found { String::new() } else { escape(&alike[0].detail) };
        format!(
            r#"<p class="verdict {status}"><b>{}</b> {} <span>{detail}</span></p>"#,
            label(status),
            words.join(" · ")
        )
    });
    let evidence = match (&first.passage, first.source) {
        (Some(passage), Some(source)) => format!(
            r#"<blockquote dir="auto">{}</blockquote><p class="note">{}{}</p>"#,
            marked(passage, figures.iter().filter_map(|figure| Some((figure.highlight?, figure.status)))),
            link(&audit.sources[source]),
            first.page.map(|page| format!(", page {page}")).unwrap_or_default()
        ),
        _ => cited(audit, &sentence.sources),
    };
    format!("<section>{}{evidence}</section>", verdicts.collect::<String>())
}

fn cited(audit: &Audit, sources: &[usize]) -> String {
    sources.iter().map(|&at| format!(r#"<p class="note">{}</p>"#, link(&audit.sources[at]))).collect()
}

fn source_entry(source: &AuditSource) -> String {
    let moved = source.redirected_to.iter().map(|url| format!("Redirected to {url}"));
    let notes: Vec<_> = source.reason.iter().cloned().chain(moved).collect();
    let status = source.status;
    format!(
        "<li class=\"{status}\"><b>{status}</b><span>{} <span class=\"note\">{}</span></span></li>\n",
        link(source),
        escape(&notes.join(" "))
    )
}

/// Only an http or https address becomes a link.
fn link(AuditSource { target, .. }: &AuditSource) -> String {
    let shown = escape(&clip(&target.address, 120));
    match target.kind {
        TargetKind::Web => format!(r#"<a href="{}">{shown}</a>"#, escape(&target.address)),
        _ => shown,
    }
}

fn marked(text: &str, spans: impl Iterator<Item = (Span, AuditStatus)>) -> String {
    let mut spans: Vec<_> = spans.collect();
    spans.sort_by_key(|&(span, status)| (span.start, status as u8));
    let units: Vec<u16> = text.encode_utf16().collect();
    let part = |start: usize, end: usize| escape(&String::from_utf16_lossy(&units[start..end]));
    let (mut html, mut copied) = (String::new(), 0);
    for (Span { start, end }, status) in spans {
        if start >= copied && start < end && end <= units.len() {
            html += &format!(r#"{}<mark class="{status}">{}</mark>"#, part(copied, start), part(start, end));
            copied = end;
        }
    }
    html + &part(copied, units.len())
}

fn escape(text: &str) -> String {
    htmlize::escape_all_quotes(text).into_owned()
}
