//! Each sentence against the Sources that it cites.

use std::collections::HashMap;

use rayon::prelude::*;

use super::report::{CELL_GAP, Report, Sentence};
use super::*;
use crate::cancel::{Cancel, Cancelled};
use crate::evidence::UnverifiableReason;
use crate::evidence::figures::{Evidence, FigureFinding, FindingStatus, MAX_CLAIM, check_claim};
use crate::text::utf16;

/// How many of its paragraph's Sources an uncited figure is looked for in.
const MAX_NEARBY: usize = 8;

/// What came of asking for a Source.
pub enum Retrieval {
    Document { evidence: Box<Evidence>, url: Option<String> },
    Failure(String),
}

/// `retrievals` answer [`Report::wanted`], in its order. A figure with a status in `fail_on` keeps it from passing.
pub fn judge(
    path: String,
    report: &Report,
    retrievals: Vec<Retrieval>,
    fail_on: &[AuditStatus],
    cancel: &Cancel,
) -> Result<Audit, Cancelled> {
    let mut retrievals: HashMap<usize, Retrieval> = report.wanted().into_iter().zip(retrievals).collect();
    let (sources, evidence): (Vec<_>, Vec<_>) =
        report.targets.iter().enumerate().map(|(at, target)| source(target, retrievals.remove(&at))).unzip();
    let mut nearby: HashMap<usize, Vec<usize>> = HashMap::new();
    for sentence in &report.sentences {
        let cited = nearby.entry(sentence.passage).or_default();
        for &source in &sentence.sources {
            if cited.len() < MAX_NEARBY && !cited.contains(&source) {
                cited.push(source);
            }
        }
    }
    let judge = Judge { sources: &sources, evidence: &evidence };
    let sentences = report.sentences.par_iter();
    let sentences =
        sentences.map(|sentence| cancel.check().map(|()| judge.sentence(sentence, &nearby[&sentence.passage])));
    let mut sentences = sentences.collect::<Result<Vec<_>, _>>()?;
    sentences.retain(|sentence| !sentence.figures.is_empty() || !sentence.sources.is_empty());
    let summary = AuditSummary::of(&sentences, report.references);
    Ok(Audit { report: path, outcome: summary.outcome(fail_on), summary, sentences, sources })
}

fn source(target: &Target, retrieval: Option<Retrieval>) -> (AuditSource, Option<Box<Evidence>>) {
    use AuditSourceStatus::*;
    let (mut redirected_to, mut readable) = (None, None);
    let (status, reason) = match retrieval {
        None => (if target.obstacle().is_some() { Unreachable } else { Skipped }, target.obstacle().map(String::from)),
        Some(Retrieval::Failure(reason)) => (Unreachable, Some(reason)),
        Some(Retrieval::Document { evidence, url }) => {
            redirected_to = url.filter(|url| *url != target.address);
            let (status, reason) = match evidence.doubt() {
                None => (Read, None),
                Some(UnverifiableReason::Truncated) => (Partial, Some("Only its start was read.")),
                Some(UnverifiableReason::BotChallenge) => (Unreachable, Some("It answered with a bot challenge.")),
                Some(UnverifiableReason::NoReadableText) => {
                    (Unreachable, Some("It has no text, or needs scripts to show it."))
                }
                Some(UnverifiableReason::Undecodable) => (Unreachable, Some("Its character encoding cannot be read.")),
                Some(UnverifiableReason::Binary) => (Unreachable, Some("It is not HTML, PDF or text.")),
                Some(UnverifiableReason::TooLarge | UnverifiableReason::TooRepetitive) => {
                    (Unreachable, Some("It is too large to read."))
                }
            };
            readable = Some(evidence).filter(|_| status != Unreachable);
            (status, reason.map(String::from))
        }
    };
    (AuditSource { target: target.clone(), status, reason, redirected_to }, readable)
}

struct Judge<'a> {
    sources: &'a [AuditSource],
    evidence: &'a [Option<Box<Evidence>>],
}

impl Judge<'_> {
    fn sentence(&self, sentence: &Sentence, nearby: &[usize]) -> AuditSentence {
        let Sentence { line, text, columns, sources, .. } = sentence;
        let figures = if sentence.has_figure { self.figures(sentence, nearby) } else { Vec::new() };
        let status = figures.iter().map(|figure| figure.status).min_by_key(|&status| status as u8);
        let status = status.unwrap_or(AuditStatus::Unchecked);
        AuditSentence {
            line: *line,
            text: text.clone(),
            columns: columns.clone(),
            status,
            sources: sources.clone(),
            figures,
        }
    }

    fn figures(&self, sentence: &Sentence, nearby: &[usize]) -> Vec<AuditFigure> {
        let is_cited = !sentence.sources.is_empty();
        let asked = if is_cited { &sentence.sources[..] } else { nearby };
        let (read, evidence): (Vec<usize>, Vec<&Evidence>) =
            asked.iter().filter_map(|&at| Some((at, self.evidence[at].as_deref()?))).unzip();
        let unread = sentence.sources.iter().find_map(|&at| self.sources[at].reason.as_ref());

        // A row is read under its headings, as a Source's table is.
        let tabbed = |cells: &str| cells.replace(CELL_GAP, " \t ");
        let (heading, claim) = match &sentence.columns {
            Some(columns) => (tabbed(columns) + "\n\n", tabbed(&sentence.text)),
            None => (String::new(), sentence.text.clone()),
        };
        let (offset, claim) = (utf16::len(&heading), heading + &claim);
        let findings =
            check_claim(&claim, &evidence).findings.into_iter().filter(|finding| finding.span.start >= offset);
        let figure = |finding: FigureFinding| {
            let FigureFinding { kind, text, status, evidence, passage, highlight, page, span, detail } = finding;
            let span = Span { start: span.start - offset, end: span.end - offset };
            let (status, detail, is_shown) = match (status, unread) {
                (FindingStatus::Found, _) if !is_cited => (
                    AuditStatus::Uncited,
                    "Its sentence cites nothing, though a Source cited nearby has it.".into(),
                    true,
                ),
                _ if !is_cited => (AuditStatus::Uncited, "Its sentence cites nothing.".into(), false),
                (FindingStatus::Found, _) => (AuditStatus::Found, detail, true),
                (FindingStatus::Contradicted, _) => (AuditStatus::Contradicted, detail, true),
                (FindingStatus::NotFound, None) => (AuditStatus::NotFound, detail, true),
                (FindingStatus::NotFound, Some(reason)) if read.is_empty() => {
                    (AuditStatus::Unreachable, reason.clone(), false)
                }
                (FindingStatus::NotFound, Some(reason)) => {
                    (AuditStatus::Unreachable, format!("It may be in a Source that was not read whole. {reason}"), true)
                }
            };
            let source = evidence.filter(|_| is_shown).map(|at| read[at]);
            let (passage, highlight, page) = if is_shown { (passage, highlight, page) } else { (None, None, None) };
            AuditFigure { kind, text, span, status, detail, source, passage, highlight, page }
        };
        let mut figures: Vec<_> = findings.map(figure).collect();
        if utf16::len(&claim) > MAX_CLAIM {
            let end = utf16::len(&sentence.text);
            figures.push(AuditFigure {
                kind: FigureKind::Number,
                text: "…".into(),
                span: Span { start: end, end },
                status: if is_cited { AuditStatus::NotFound } else { AuditStatus::Uncited },
                detail: format!("Only the first {MAX_CLAIM} characters of a sentence are checked. Split it."),
                source: None,
                passage: None,
                highlight: None,
                page: None,
            });
        }
        figures
    }
}

impl AuditSummary {
    fn of(sentences: &[AuditSentence], references: usize) -> Self {
        let figures = || sentences.iter().flat_map(|sentence| &sentence.figures);
        let count = |status| figures().filter(|figure| figure.status == status).count();
        Self {
            figures: figures().count(),
            found: count(AuditStatus::Found),
            contradicted: count(AuditStatus::Contradicted),
            not_found: count(AuditStatus::NotFound),
            unreachable: count(AuditStatus::Unreachable),
            uncited: count(AuditStatus::Uncited),
            references,
            unchecked_sentences: sentences.iter().filter(|sentence| sentence.figures.is_empty()).count(),
        }
    }

    /// The gravest first.
    pub fn counts(&self) -> [(AuditStatus, usize); 5] {
        use AuditStatus::*;
        [
            (Contradicted, self.contradicted),
            (NotFound, self.not_found),
            (Unreachable, self.unreachable),
            (Uncited, self.uncited),
            (Found, self.found),
        ]
    }

    /// How many figures met a Source's text.
    pub fn compared(&self) -> usize {
        self.found + self.contradicted + self.not_found
    }

    fn outcome(&self, fail_on: &[AuditStatus]) -> AuditOutcome {
        let failing = || self.counts().into_iter().filter(|(status, count)| *count > 0 && fail_on.contains(status));
        if failing().any(|(status, _)| status != AuditStatus::Unreachable) {
            AuditOutcome::Failed
        } else if failing().count() > 0 || self.compared() == 0 {
            AuditOutcome::Incomplete
        } else {
            AuditOutcome::Passed
        }
    }
}
