//! `report.md`

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::draft::Draft;
use super::index::Entry;
use super::manifest::{DISPROOF_HEADING, GAP_HEADING, SCHEMA};
use super::records::{Claim, ClaimVerdict, SessionRef, Status};
use super::verdict::ProseGap;
use super::words::{Language, badge, table};
use super::{GENERATOR, Limits};
use crate::text::escape::inline;
use crate::text::phrase::list;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "VerdictCounts")]
pub struct Counts {
    verified: usize,
    unverified: usize,
    contradicted: usize,
    insufficient: usize,
    disproven: usize,
}

impl Counts {
    pub fn of(verdicts: &[ClaimVerdict]) -> Self {
        let count = |status| verdicts.iter().filter(|verdict| verdict.status == status).count();
        Self {
            verified: count(Status::Verified),
            unverified: count(Status::Unverified),
            contradicted: count(Status::Contradicted),
            insufficient: count(Status::Insufficient),
            disproven: count(Status::Disproven),
        }
    }

    fn phrase(&self, language: Language) -> String {
        let Self { verified, unverified, contradicted, insufficient, disproven } = self;
        match language {
            Language::En => format!(
                "{verified} verified / {unverified} unverified / {insufficient} insufficient / \
                 {contradicted} contradicted / {disproven} disproven"
            ),
            Language::Zh => format!(
                "已核实 {verified} / 未核实 {unverified} / 证据不足 {insufficient} / 与证据矛盾 {contradicted} / 已证伪 {disproven}"
            ),
        }
    }
}

pub fn render(draft: &Draft, verdicts: &[ClaimVerdict], prose: &[Vec<ProseGap>], limits: &Limits, at: &str) -> String {
    let language = draft.language;
    let say = |english, chinese| language.pick(english, chinese);
    let claims = || draft.claims.iter().zip(verdicts);
    let head = [
        format!("- {}{}", say("Topic: ", "主题："), inline(&draft.topic)),
        format!("- {}{at}", say("Generated: ", "生成时间：")),
        format!("- {}{}", say("Claims: ", "论断："), Counts::of(verdicts).phrase(language)),
        format!("- {}0", say("Drift: ", "结论漂移：")),
        format!("- {}{GENERATOR}", say("Generator: ", "生成器：")),
    ];
    let seal = [
        format!("- {}`{SCHEMA}`", say("Manifest schema: ", "清单格式：")),
        format!("- {}`{}`", say("Config fingerprint: ", "配置指纹："), limits.fingerprint()),
        format!("- {}{at}", say("Generated: ", "生成时间：")),
    ];
    let parts = [
        format!("# {}", inline(&draft.title)),
        head.join("\n") + marked_body(draft, verdicts, prose).trim_end(),
        GAP_HEADING.into(),
        say(
            "Verified means that the claim's figures and quotations are in its evidence. \
             Whether the evidence entails the claim is not judged.",
            "“已核实”指论断中的数字与引文见于其证据；证据能否推出该论断，未作判断。",
        )
        .into(),
        claim_table(claims(), language),
        gap_table(prose, language),
        say("## Appendix B: Evidence list", "## 附录 B：证据清单").into(),
        evidence_table(&draft.evidence, language),
        say("## Appendix C: Seal", "## 附录 C：封印").into(),
        say(
            "The seal is the SHA-256 of `manifest.json`, which holds the hashes of this file, its journals and its evidence.",
            "封印是 `manifest.json` 的 SHA-256；该清单记有本文件、审计日志和全部证据的哈希。",
        )
        .into(),
        seal.join("\n"),
        format!("{DISPROOF_HEADING} (证伪记录)"),
        claim_table(claims().filter(|(_, verdict)| verdict.status >= Status::Contradicted), language),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn marked_body(draft: &Draft, verdicts: &[ClaimVerdict], prose: &[Vec<ProseGap>]) -> String {
    let statuses: HashMap<_, _> = verdicts.iter().map(|verdict| (&verdict.claim_id, verdict.status)).collect();
    draft.body.marked(|at, passage| {
        let of_claims = passage.claim_ids.iter().filter_map(|id| draft.language.marker(*statuses.get(id)?));
        let of_prose = (passage.is_cited && !prose[at].is_empty())
            .then(|| draft.language.pick("[figure or quotation not confirmed]", "[数字或引文未获证实]"));
        of_claims.chain(of_prose).collect()
    })
}

fn table_or_none(header: &str, rows: Vec<Vec<String>>, language: Language) -> String {
    if rows.is_empty() { language.pick("None.", "无。").into() } else { table(header, rows) }
}

fn or_dash(cell: String) -> String {
    if cell.is_empty() { "—".into() } else { cell }
}

fn claim_table<'a>(claims: impl Iterator<Item = (&'a Claim, &'a ClaimVerdict)>, language: Language) -> String {
    let row = |(claim, verdict): (&Claim, &ClaimVerdict)| {
        vec![
            inline(&format!("{}: {}", claim.id, claim.text)),
            badge(verdict.status),
            or_dash(inline(&list(&claim.evidence_ids))),
            or_dash(inline(verdict.note.as_deref().unwrap_or_default())),
        ]
    };
    let header = language.pick("Claim | Verdict | Evidence | Note", "论断 | 结论 | 证据 | 说明");
    table_or_none(header, claims.map(row).collect(), language)
}

fn gap_table(prose: &[Vec<ProseGap>], language: Language) -> String {
    let rows: Vec<_> = prose.iter().flatten().map(|gap| vec![inline(&gap.sentence), inline(&gap.note)]).collect();
    if rows.is_empty() {
        return String::new();
    }
    let heading =
        language.pick("Figures and quotations in the prose that are not confirmed", "正文中未获证实的数字与引文");
    format!("### {heading}\n\n{}", table(language.pick("Sentence | Note", "句子 | 说明"), rows))
}

fn evidence_table(evidence: &[Entry], language: Language) -> String {
    let row = |entry: &Entry| {
        let record = &entry.record;
        let anchor = record.session_ref.as_ref().map(|SessionRef { session_id, event_range }| {
            inline(&format!("{session_id} {}–{}", event_range.start, event_range.end))
        });
        vec![
            inline(&record.id),
            inline(&record.title),
            inline(&record.origin),
            format!("`{}`", record.hash),
            inline(&record.captured_at),
            or_dash(anchor.unwrap_or_default()),
            inline(&obtained(entry, language)),
        ]
    };
    let header = language.pick(
        "Id | Title | Origin | SHA-256 | Captured | Session anchor | Obtained",
        "编号 | 标题 | 来源 | SHA-256 | 采集时间 | 会话锚点 | 获取方式",
    );
    table_or_none(header, evidence.iter().map(row).collect(), language)
}

/// How the snapshot arrived.
pub fn obtained(entry: &Entry, language: Language) -> String {
    let mut facts = vec![language.provenance(entry.provenance).to_owned()];
    if entry.truncated {
        facts.push(language.pick("cut short", "内容被截断").into());
    }
    facts.extend(
        entry.redirected_from.iter().map(|url| format!("{} {url}", language.pick("redirected from", "重定向自"))),
    );
    facts.extend(entry.also_from.iter().map(|other| {
        format!("{} {} ({})", language.pick("also from", "另见"), other.origin, language.provenance(other.provenance))
    }));
    facts.join(language.pick("; ", "；"))
}
