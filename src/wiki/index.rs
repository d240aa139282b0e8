//! `wiki/index.md`: a catalogue that can always be made again from the pages.

use std::collections::HashMap;

use rayon::prelude::*;

use super::page::{Page, PageType, SUMMARY_CHARS, is_raw};
use super::path;
use crate::text::escape::inline;
use crate::text::phrase::one_line;

pub const MARKER: &str = "<!-- raven-workspace-index:v1 -->";
const SECTIONS: [&str; 5] = ["Queries", "Concepts", "Entities", "Comparisons", "Sources"];

struct Entry<'a> {
    section: usize,
    target: &'a str,
    title: String,
    summary: String,
}

pub struct Index<'a>(Vec<Entry<'a>>);

/// The headings alone, for a wiki whose index is the user's to keep.
pub fn seed() -> String {
    SECTIONS[..PageType::ALL.len()]
        .iter()
        .fold("# Wiki Index\n".into(), |text: String, heading| format!("{text}\n## {heading}\n"))
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

impl<'a> Index<'a> {
    pub fn of(pages: &[Page<'a>]) -> Self {
        let entry = |page: &Page<'a>| {
            let section = PageType::of_path(page.path)
                .map(|kind| kind as usize)
                .or(is_raw(page.path).then_some(PageType::ALL.len()))?;
            let title = one_line(&page.title().replace(['[', ']', '|'], " "));
            Some(Entry { section, target: path::link_target(page.path), title, summary: page.summary() })
        };
        let mut entries: Vec<_> = pages.par_iter().filter_map(entry).collect();
        entries.sort_by_cached_key(|entry| (entry.section, path::folded(entry.target), entry.target));
        Self(entries)
    }

    pub fn text(&self) -> String {
        let mut text =
            format!("# Wiki Index\n\n> Made from the pages. Edits here are lost when it is rebuilt.\n{MARKER}\n");
        for (section, heading) in SECTIONS.iter().enumerate() {
            text += &format!("\n## {heading}\n");
            for (at, Entry { target, title, summary, .. }) in
                self.0.iter().filter(|entry| entry.section == section).enumerate()
            {
                let summary = if summary.is_empty() { "No summary.".into() } else { inline(summary) };
                text += &format!("{}- [[{target}|{}]] — {summary}\n", if at == 0 { "\n" } else { "" }, inline(title));
            }
        }
        text
    }

    /// Whether `text` is a generated index that says the same. Order, notice, escapes and line ends do not count,
    /// so one that the TypeScript Raven wrote is current too.
    pub fn is_listed_by(&self, text: &str) -> bool {
        let lines: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("- [[")).collect();
        let listed: HashMap<_, _> = lines
            .iter()
            .filter_map(|line| line.split_once('|'))
            .map(|(target, rest)| (path::folded(target), rest))
            .collect();
        let is_listed = |entry: &Entry| {
            let Some((title, summary)) = listed.get(&path::folded(entry.target)).and_then(|rest| rest.split_once("]]"))
            else {
                return false;
            };
            let (theirs, ours) = (letters(summary), letters(&entry.summary));
            // Escapes move the place at which a long summary is cut.
            let were_cut = summary.len().min(entry.summary.len()) >= SUMMARY_CHARS * 3 / 4;
            letters(title) == letters(&entry.title)
                && (ours.is_empty()
                    || theirs == ours
                    || (were_cut && (theirs.starts_with(&ours) || ours.starts_with(&theirs))))
        };
        text.contains(MARKER) && lines.len() == self.0.len() && self.0.iter().all(is_listed)
    }
}
