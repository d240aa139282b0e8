//! The lines of a log, grouped with those that differ from them only in their numbers.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::failure::{self, Severity};
use crate::cancel::{Cancel, Cancelled};

pub type Line = Range<usize>;

/// Of each severity. No budget could show more.
pub const MAX_GROUPS: usize = 50_000;
const MAX_VARIANTS: usize = 500;

pub struct Group {
    pub severity: Severity,
    pub first: Line,
    pub last: Line,
    pub count: usize,
    pub is_uniform: bool,
    /// Further failure lines that differ from the one before them.
    variants: Vec<Line>,
}

impl Group {
    /// The failure lines that differ from the first, and from each other, in more than the time of day.
    /// `None` if there are too many to list.
    pub fn variants(&self, text: &str) -> Option<Vec<Line>> {
        let untimed = |line: &Line| failure::untimed(&text[line.clone()]);
        let mut seen = HashSet::from([untimed(&self.first)]);
        let distinct = self.variants.iter().filter(|line| seen.insert(untimed(line)));
        (self.variants.len() < MAX_VARIANTS).then(|| distinct.cloned().collect())
    }
}

#[derive(Default)]
pub struct Groups {
    /// In order of first appearance.
    pub all: Vec<Group>,
    /// Failures are apart, since `0 failed` and `3 failed` have one template.
    by_template: HashMap<(bool, Vec<u8>), usize>,
}

impl Groups {
    pub fn of(text: &str, cancel: &Cancel) -> Result<Self, Cancelled> {
        let mut groups = Self::default();
        let mut key = (false, Vec::new());
        let mut severity = Severity::Routine;
        let mut tracked = [0; 4];
        for line in lines(text, 0..text.len()) {
            cancel.check()?;
            let words = &text[line.clone()];
            severity = failure::severity(words, severity);
            key.0 = severity <= Severity::Trouble;
            failure::write_template(words, &mut key.1);
            if let Some(&index) = groups.by_template.get(&key) {
                let group = &mut groups.all[index];
                if *words != text[group.last.clone()] {
                    group.is_uniform = false;
                    if key.0 && group.variants.len() < MAX_VARIANTS {
                        group.variants.push(line.clone());
                    }
                }
                group.count += 1;
                group.last = line;
            } else if tracked[severity as usize] < MAX_GROUPS {
                tracked[severity as usize] += 1;
                groups.by_template.insert(key.clone(), groups.all.len());
                let (first, last) = (line.clone(), line);
                groups.all.push(Group { severity, first, last, count: 1, is_uniform: true, variants: Vec::new() });
            }
        }
        Ok(groups)
    }

    pub fn like(&self, line: &str) -> Option<&Group> {
        let mut key = (false, Vec::new());
        failure::write_template(line, &mut key.1);
        let index = self.by_template.get(&key).or_else(|| self.by_template.get(&(true, key.1)))?;
        Some(&self.all[*index])
    }
}

/// The lines that are not blank. A carriage return ends one too, as in a progress bar.
pub fn lines(text: &str, within: Range<usize>) -> Lines<'_> {
    Lines { text: text.as_bytes(), rest: within }
}

pub struct Lines<'a> {
    text: &'a [u8],
    rest: Range<usize>,
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        while !self.rest.is_empty() {
            let Range { start, end } = self.rest;
            let stop = memchr::memchr2(b'\n', b'\r', &self.text[start..end]).map_or(end, |at| start + at);
            self.rest.start = stop + 1;
            if !self.text[start..stop].trim_ascii_end().is_empty() {
                return Some(start..stop);
            }
        }
        None
    }
}

impl DoubleEndedIterator for Lines<'_> {
    fn next_back(&mut self) -> Option<Line> {
        while !self.rest.is_empty() {
            let Range { start, end } = self.rest;
            let stop = memchr::memrchr2(b'\n', b'\r', &self.text[start..end]).map(|at| start + at);
            self.rest.end = stop.unwrap_or(start);
            let line = stop.map_or(start, |at| at + 1)..end;
            if !self.text[line.clone()].trim_ascii_end().is_empty() {
                return Some(line);
            }
        }
        None
    }
}
