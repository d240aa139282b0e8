//! What a Task brings to a wiki, whether it is exported or grows a page.

use std::collections::BTreeSet;

use super::plan::Writes;
use super::yaml::Fields;
use super::{digest, path};
use crate::task::state::*;
use crate::task::value::{Tag, sha256_hex};
use crate::text::escape::inline;

pub fn confidence(task: &Task) -> Confidence {
    let has_rival = |insight: &InsightCandidate| {
        task.is_promoted(&insight.insight_id) && task.competitors(insight).next().is_some()
    };
    let is_limited = task.phase == Phase::CompletedWithLimits
        || !task.limitations.is_empty()
        || task.outstanding_debt().next().is_some()
        || task.claims.iter().any(|claim| claim.disposition == Disposition::Deferred)
        || task.insights().any(has_rival);
    match task.phase.is_final() {
        false => Confidence::Low,
        true if is_limited => Confidence::Medium,
        true => Confidence::High,
    }
}

/// Each pair of Claims in conflict, once.
pub fn contradictions(task: &Task) -> Vec<String> {
    let standing = task.claims.iter().filter(|claim| claim.disposition != Disposition::Rejected);
    let pairs = standing.flat_map(|claim| task.contesting(claim).map(move |other| (&claim.claim_id, &other.claim_id)));
    let entries: BTreeSet<_> =
        pairs.filter(|(a, b)| a < b).map(|(a, b)| format!("{}:{a}<->{b}", task.task_id)).collect();
    entries.into_iter().collect()
}

pub fn tags(task: &Task, given: Option<&[Tag]>) -> Vec<String> {
    given.map_or_else(|| vec![task.outcome.to_string()], |tags| tags.iter().map(ToString::to_string).collect())
}

/// A raw page for each Source, whatever its check found.
pub fn excerpt_pages(task: &Task) -> Writes {
    let mut writes = Writes::default();
    for source in &task.sources {
        let Resource { origin, uri, .. } = &source.resource;
        let inspection = source.inspection_sha256.as_deref().unwrap_or_default();
        let identity = digest(&[&task.task_id, &origin.to_string(), uri, inspection, &source.inspected_at.to_string()]);
        let (stem, content) =
            (path::slug(&format!("{} {}", source.source_id, source.title)), excerpt_page(task, source));
        let named = |more: &str| path::file("raw/articles", &stem, &format!("-{}{more}", &identity[..8]));
        // Ids that differ only by case have one slug.
        let path = if writes.has(&named("")) {
            named(&format!("-{}", &digest(&[&source.source_id])[..12]))
        } else {
            named("")
        };
        writes.push(&path, None, content);
    }
    writes
}

pub fn source_list(excerpts: &Writes) -> Vec<String> {
    excerpts.pages.iter().map(|page| path::inner(&page.path).into()).collect()
}

fn excerpt_page(task: &Task, source: &Source) -> String {
    let (resource, shown, finding) = (&source.resource, source.representation.as_ref(), source.check.finding());
    let verification = finding.map_or("unverified".into(), |_| source.check.status().to_string());
    let body = excerpt_body(task, source, &verification);
    Fields::default()
        .text("source_url", &source.url)
        .bare("source_origin", resource.origin)
        .text("source_uri", &resource.uri)
        .bare("representation", shown.map_or("unavailable".into(), |shown| shown.derivation.to_string()))
        .text("representation_produced_by", shown.map_or("none", |shown| &shown.produced_by))
        .bare("ingested", source.inspected_at.date())
        .bare("sha256", sha256_hex(&body))
        .bare("capture", "excerpt-only")
        .text("locator", &source.locator)
        .bare("source_role", source.role)
        .text_if("inspection_call_id", shown.and_then(|shown| shown.inspection_call_id.as_deref()))
        .bare_if(
            "inspection_sha256",
            source.inspection_sha256.as_deref().map(|hash| hash.trim_start_matches("sha256:")),
        )
        .text_if("source_media_type", resource.media_type.as_deref())
        .text_if("source_name", resource.source_name.as_deref())
        .text_if("source_family", source.source_family.as_deref())
        .text_if("as_of", source.as_of.as_deref())
        .bare("verification", verification)
        .bare_if("verified_at", finding.map(|finding| finding.checked_at))
        .bare("raven_task", &task.task_id)
        .page(&body)
}

fn excerpt_body(task: &Task, source: &Source, verification: &str) -> String {
    let (shown, finding) = (source.representation.as_ref(), source.check.finding());
    let representation = shown.map_or("unavailable".into(), |shown| {
        format!("{}, coverage {}, by {}", shown.derivation, shown.coverage, shown.produced_by)
    });
    let facts = [
        ("Locator", Some(source.locator.to_string())),
        ("Role", Some(source.role.to_string())),
        ("Source origin", Some(source.resource.origin.to_string())),
        ("Original resource", Some(source.resource.uri.to_string())),
        ("Markdown representation", Some(representation)),
        ("Inspection call", shown.and_then(|shown| shown.inspection_call_id.as_deref().map(String::from))),
        ("Inspected", Some(source.inspected_at.to_string())),
        ("As of", source.as_of.as_deref().map(String::from)),
        ("Verification", Some(verification.into())),
        ("Resolved URL", finding.and_then(|finding| finding.resolved_url.clone())),
        ("Detail", finding.and_then(|finding| finding.detail.clone())),
    ];
    let facts: String =
        facts.into_iter().filter_map(|(name, value)| Some(format!("- {name}: {}\n", inline(&value?)))).collect();
    let quote: String =
        source.passage().lines().map(|line| format!("> {}", inline(line)).trim_end().to_owned() + "\n").collect();
    let standing = if source.is_reachable() {
        "found this excerpt in the Source"
    } else {
        "could not confirm this excerpt, so it is not evidence"
    };
    format!(
        "# {}\n\n{quote}\n{facts}\nRaven Task {} {standing}. The rest of the Source is not kept here.\n",
        inline(&source.title),
        task.task_id
    )
}
