//! Compares the numbers and quotations of an Artifact and its Claims with the Sources that they cite. It only advises:
//! a figure that was worked out from the Sources can be sound.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::evidence::figures::{Evidence, FindingStatus, check_claim, has_figure};
use crate::evidence::{Document, DocumentKind};
use crate::task::limits;
use crate::task::state::*;
use crate::task::step::Context;
use crate::task::value::Id;
use crate::text::markdown::BlockKind;
use crate::text::phrase::{clip, count, list, mention, quote};
use crate::text::statement::statements;

const TEXT_CHARS: usize = 240;
const FIGURE_CHARS: usize = 80;
const PASSAGE_CHARS: usize = 300;
/// How many findings of each sort a result spells out. They come back at every Checkpoint until they are mended.
const ADVISED: usize = 6;

/// A sentence or a Claim, and the Sources that answer for it.
struct Assertion<'a> {
    text: String,
    claim_id: Option<&'a Id>,
    sources: Vec<&'a Source>,
}

struct Reading {
    evidence: Arc<Evidence>,
    is_whole: bool,
}

/// One number or quotation of an assertion. `open` is none if it was found.
struct Checked<'a> {
    of: &'a Assertion<'a>,
    figure: String,
    open: Option<OpenFigure>,
}

/// None if there is no number or quotation.
pub fn compare(task: &Task, artifact: &str, context: &Context) -> Option<Figures> {
    let assertions = assertions(task, artifact, context);
    let mut readings = HashMap::new();
    for source in assertions.iter().flat_map(|assertion| &assertion.sources) {
        readings.entry(&source.source_id).or_insert_with(|| reading(source, context));
    }
    let checked: Vec<_> = assertions.par_iter().flat_map_iter(|assertion| check(assertion, &readings)).collect();
    let counted = once_each(checked);
    let total = counted.len();
    let mut open: Vec<_> = counted.into_iter().filter_map(|checked| checked.open).collect();
    let found = total - open.len();
    open.sort_by_key(|open| open.status as u8);
    open.truncate(limits::OPEN_FIGURES);
    (total > 0).then_some(Figures { found, total, open })
}

/// Sentences first, and then Claims.
fn assertions<'a>(task: &'a Task, artifact: &str, context: &Context) -> Vec<Assertion<'a>> {
    let format = context.settings.prose_format;
    let sentences = statements(artifact, format).into_iter().filter_map(|statement| {
        let sources: Vec<_> = statement.ids.iter().filter_map(|id| task.source(id)).collect();
        let wants_citation = task.grounding != Grounding::None && statement.kind != BlockKind::Heading;
        (wants_citation || !sources.is_empty()).then_some(Assertion { text: statement.text, claim_id: None, sources })
    });
    let claims = task.claims.iter().filter(|claim| claim.kind == ClaimKind::External && claim.is_accepted());
    let claims = claims.map(|claim| Assertion {
        text: claim.text.to_string(),
        claim_id: Some(&claim.claim_id),
        sources: task.support(claim).collect(),
    });
    sentences.chain(claims).collect()
}

fn reading(source: &Source, context: &Context) -> Reading {
    if let Some(evidence) = context.readings.of(source) {
        return Reading { is_whole: evidence.doubt().is_none(), evidence };
    }
    let Gist { before, after, .. } = source.gist.clone().unwrap_or_default();
    let surrounded = [&before, source.passage(), &after].concat();
    let (kind, content) =
        source.stored_text().map_or((DocumentKind::Text, &*surrounded), |text| (DocumentKind::Markdown, text));
    Reading {
        evidence: Arc::new(Evidence::read(&Document { kind, content, truncated: false })),
        is_whole: source.representation.as_ref().is_some_and(|shown| shown.coverage == Coverage::Full),
    }
}

fn check<'a>(assertion: &'a Assertion, readings: &HashMap<&Id, Reading>) -> Vec<Checked<'a>> {
    if assertion.sources.is_empty() && !has_figure(&assertion.text) {
        return Vec::new();
    }
    let mut cited: Vec<(&Source, &Reading)> = Vec::new();
    for source in &assertion.sources {
        let reading = &readings[&source.source_id];
        if !cited.iter().any(|(_, held)| Arc::ptr_eq(&held.evidence, &reading.evidence)) {
            cited.push((source, reading));
        }
    }
    let evidence: Vec<_> = cited.iter().map(|(_, reading)| &*reading.evidence).collect();
    let findings = check_claim(&assertion.text, &evidence).findings.into_iter().map(|finding| {
        let status = match finding.status {
            FindingStatus::Found => None,
            FindingStatus::Contradicted => Some(FigureStatus::Contradicted),
            FindingStatus::NotFound if cited.is_empty() => Some(FigureStatus::Uncited),
            FindingStatus::NotFound => Some(FigureStatus::NotFound),
        };
        let open = status.map(|status| OpenFigure {
            figure: clip(&finding.text, FIGURE_CHARS).into(),
            status,
            text: clip(&assertion.text, TEXT_CHARS).into(),
            claim_id: assertion.claim_id.cloned(),
            passage: finding.passage.map(|passage| clip(&passage, PASSAGE_CHARS).into()),
            source_id: finding.evidence.map(|at| cited[at].0.source_id.clone()),
            partly_read: status == FigureStatus::NotFound && cited.iter().any(|(_, reading)| !reading.is_whole),
        });
        Checked { of: assertion, figure: finding.text, open }
    });
    findings.collect()
}

/// Drops each figure of a Claim that a sentence repeats from the same Source, and with the same result.
fn once_each(checked: Vec<Checked>) -> Vec<Checked> {
    let status = |checked: &Checked| checked.open.as_ref().map(|open| open.status);
    let mut counted: Vec<Checked> = Vec::new();
    let mut unclaimed: HashMap<String, Vec<usize>> = HashMap::new();
    for figure in checked {
        let alike = unclaimed.entry(figure.figure.clone()).or_default();
        if figure.of.claim_id.is_none() {
            alike.extend((!figure.of.sources.is_empty()).then_some(counted.len()));
            counted.push(figure);
            continue;
        }
        let is_twin = |&at: &usize| {
            let sentence = &counted[at];
            status(sentence) == status(&figure)
                && sentence.of.sources.iter().any(|&a| figure.of.sources.iter().any(|&b| std::ptr::eq(a, b)))
        };
        match alike.iter().position(is_twin).map(|at| alike.remove(at)) {
            Some(twin) => counted[twin].open.iter_mut().for_each(|open| open.claim_id = figure.of.claim_id.cloned()),
            None => counted.push(figure),
        }
    }
    counted
}

/// A sentence for a result's message, with its leading space.
pub fn coverage(task: &Task) -> String {
    task.figures.as_ref().map(|figures| format!(" {}.", figures.coverage())).unwrap_or_default()
}

/// What the model should look at again.
pub fn advice(figures: &Figures) -> Vec<String> {
    let (uncited, cited): (Vec<_>, Vec<_>) = figures.open.iter().partition(|open| open.status == FigureStatus::Uncited);
    let mut lines: Vec<_> = cited.iter().take(ADVISED).map(|open| doubt(open)).collect();
    let mut sentences: Vec<_> = uncited.chunk_by(|a, b| a.text == b.text).collect();
    sentences.truncate(ADVISED);
    if !sentences.is_empty() {
        let quoted = list(sentences.iter().map(|figures| mention(&figures[0].text)));
        lines.push(format!("These have a figure or quotation and no citation: {quoted}"));
    }
    let told = cited.len().min(ADVISED) + sentences.iter().map(|figures| figures.len()).sum::<usize>();
    let untold = figures.total - figures.found - told;
    if !lines.is_empty() {
        let more =
            if untold > 0 { format!(", with {} more like them", count(untold, "figure")) } else { String::new() };
        lines.push(format!(
            "That is advice{more}. Correct or cite each, or say how you worked it out. Those left are named in the Claim trace."
        ));
    }
    lines
}

fn doubt(open: &OpenFigure) -> String {
    let claim = open.claim_id.as_ref().map(|id| format!(" (Claim {id})")).unwrap_or_default();
    let says = open.source_id.as_ref().zip(open.passage.as_ref());
    let says = says.map(|(id, passage)| format!(" {id} says {}", quote(passage))).unwrap_or_default();
    format!("{} in {}{claim} {}.{says}", quote(&open.figure), mention(&open.text), open.trouble())
}
