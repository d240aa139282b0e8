//! The parts of a report that are larger than a block: sections, lists, quotes, tables and code.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::text::markdown::events;

/// Each list is in the order of the text.
#[derive(Default)]
pub struct Structure {
    /// The outermost lists, block quotes and tables.
    pub groups: Vec<Range<usize>>,
    pub rows: Vec<Row>,
    /// Code blocks and comments.
    pub verbatim: Vec<Range<usize>>,
    /// The start of each item of an ordered list, and the number that a reader sees there.
    pub items: Vec<(usize, u64)>,
}

pub struct Row {
    pub range: Range<usize>,
    pub cells: Vec<Range<usize>>,
    /// The index of its table's first row.
    pub header: usize,
}

impl Structure {
    pub fn of(text: &str) -> Self {
        let mut found = Self::default();
        let (mut numbers, mut header) = (Vec::new(), 0);
        for (event, range) in events(text) {
            let is_group = matches!(event, Event::Start(Tag::List(_) | Tag::BlockQuote(_) | Tag::Table(_)));
            if is_group && found.groups.last().is_none_or(|last| last.end <= range.start) {
                found.groups.push(range.clone());
            }
            match event {
                Event::Start(Tag::List(first)) => numbers.push(first),
                Event::End(TagEnd::List(_)) => drop(numbers.pop()),
                Event::Start(Tag::Item) => {
                    if let Some(Some(number)) = numbers.last_mut() {
                        found.items.push((range.start, *number));
                        *number += 1;
                    }
                }
                Event::Start(Tag::Table(_)) => header = found.rows.len(),
                Event::Start(Tag::TableHead | Tag::TableRow) => {
                    found.rows.push(Row { range, cells: Vec::new(), header })
                }
                Event::Start(Tag::TableCell) => {
                    found.rows.last_mut().into_iter().for_each(|row| row.cells.push(range.clone()))
                }
                Event::Start(Tag::CodeBlock(_)) => found.verbatim.push(range),
                Event::Start(Tag::HtmlBlock) if text[range.clone()].starts_with("<!--") => found.verbatim.push(range),
                _ => {}
            }
        }
        found
    }

    pub fn group_at(&self, at: usize) -> Option<usize> {
        holder(&self.groups, at, Range::clone)
    }

    pub fn row_at(&self, at: usize) -> Option<usize> {
        holder(&self.rows, at, |row| row.range.clone())
    }
}

/// The index of the item whose range holds `at`. The ranges are in order, and apart.
pub fn holder<T>(items: &[T], at: usize, range: impl Fn(&T) -> Range<usize>) -> Option<usize> {
    let index = items.partition_point(|item| range(item).end <= at);
    items.get(index).filter(|item| range(item).start <= at).map(|_| index)
}

/// The items that start in `range`. They are in order.
pub fn within<'a, T>(items: &'a [T], range: &Range<usize>, start: impl Fn(&T) -> usize) -> &'a [T] {
    let rest = &items[items.partition_point(|item| start(item) < range.start)..];
    &rest[..rest.partition_point(|item| start(item) < range.end)]
}
