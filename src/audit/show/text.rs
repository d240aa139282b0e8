//! What needs attention, for a terminal.

use super::{SCOPE, headline, label, omissions, origin};
use crate::audit::{Audit, AuditStatus};
use crate::text::phrase::clip;

const SENTENCE_CHARS: usize = 400;

pub fn text(audit: &Audit) -> String {
    let mut lines = Vec::new();
    for sentence in &audit.sentences {
        let mut open = sentence.figures.iter().filter(|figure| figure.status != AuditStatus::Found).peekable();
        if open.peek().is_none() {
            continue;
        }
        lines.push(format!("{}:{}: {}", audit.report, sentence.line, clip(&sentence.text, SENTENCE_CHARS)));
        for figure in open {
            lines.push(format!("  {:<14}{}: {}", label(figure.status), clip(&figure.text, 80), figure.detail));
            if let (Some(passage), Some(origin)) = (&figure.passage, origin(audit, figure)) {
                lines.extend([format!("{:16}> {passage}", ""), format!("{:18}{origin}", "")]);
            }
        }
        lines.push(String::new());
    }
    let unread: Vec<_> =
        audit.sources.iter().filter_map(|source| Some((&source.target.address, source.reason.as_ref()?))).collect();
    if !unread.is_empty() {
        lines.push("Sources that could not be read:".into());
        lines.extend(unread.iter().map(|(address, reason)| format!("  {address}: {reason}")));
        lines.push(String::new());
    }
    lines.push(headline(audit));
    lines.extend(omissions(audit));
    lines.push(SCOPE.into());
    lines.iter().map(|line| inert(line) + "\n").collect()
}

/// A page's control characters must not reach the terminal.
fn inert(line: &str) -> String {
    line.replace(|c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}'), "\u{FFFD}")
}
