//! A report as sentences, each with the Sources that it cites.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::marks::{Mark, Scanner};
use super::references::References;
use super::structure::{Structure, holder, within};
use super::{Target, pattern};
use crate::evidence::figures::has_figure;
use crate::text::citation;
use crate::text::layout::ProseFormat;
use crate::text::markdown::{Block, BlockKind, Outline};
use crate::text::phrase::one_line;
use crate::text::sentence::{CLOSE, OPEN, sentences};
use crate::text::statement::unmasked;

/// Between the cells of a row.
pub const CELL_GAP: &str = " | ";

/// How much of a column's heading is read for each of its cells, in bytes.
const MAX_HEADING: usize = 1000;

/// The word before a list of Sources, or above a column of them.
static SOURCE_WORD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^[(（—– -]*(?:(?:data )?sources?|ref(?:erence)?s?|citations?|links?|(?:资料|数据)?来源|出处)(?:[:：]|[.)）]*$)",
    )
});

#[derive(Debug)]
pub struct Sentence {
    pub line: usize,
    pub text: String,
    pub columns: Option<String>,
    /// Indexes into the report's `targets`.
    pub sources: Vec<usize>,
    pub has_figure: bool,
    /// Sentences of one paragraph, list, quote or table share it.
    pub passage: usize,
}

#[derive(Debug, Default)]
pub struct Report {
    pub sentences: Vec<Sentence>,
    pub targets: Vec<Target>,
    /// How many footnotes and listed references it has. Their own words are not sentences.
    pub references: usize,
}

impl Report {
    /// `None` if the Markdown would take too long to parse.
    pub fn read(text: &str) -> Option<Self> {
        let mut outline = Outline::of(text);
        if outline.blocks.iter().any(|block| block.kind == BlockKind::Unparsed) {
            return None;
        }
        outline.links.sort_by_key(|link| link.range.start);
        let (structure, urls) = (Structure::of(text), citation::scan(text, ProseFormat::Markdown).urls);
        let references = References::of(text, &outline, &urls, &structure);
        let mut reader = Reader {
            scanner: Scanner { text, outline: &outline, urls: &urls, references: &references },
            structure: &structure,
            line_ends: memchr::memchr_iter(b'\n', text.as_bytes()).collect(),
            report: Self { references: references.ranges.len(), ..Self::default() },
            known: HashMap::new(),
            lead: (None, Vec::new()),
            last_row: None,
        };
        let is_raven = text.contains("** (source says): ")
            || text.contains("Whether a Source supports a statement was not judged.");
        let (mut is_traced, mut is_notes) = (false, false);
        for block in &outline.blocks {
            if block.kind == BlockKind::Heading {
                // But for its Claims, these tell of Raven's own work: its coverage, status codes and attempts.
                let heading = &text[block.range.clone()];
                is_notes = heading == "Claim trace" && is_raven || heading == "Limitations" && is_traced;
                is_traced |= is_notes;
            }
            if !reader.trace_entry(&block.range) && !is_notes {
                reader.block(block);
            }
        }
        let mut report = reader.report;
        report.sentences.retain(|sentence| sentence.has_figure || !sentence.sources.is_empty());
        Some(report)
    }

    /// The indexes of the Sources to retrieve: those that a figure or a quotation cites.
    pub fn wanted(&self) -> Vec<usize> {
        let cited = self.sentences.iter().filter(|sentence| sentence.has_figure).flat_map(|sentence| &sentence.sources);
        let mut wanted: Vec<usize> = cited.copied().filter(|&at| self.targets[at].obstacle().is_none()).collect();
        wanted.sort_unstable();
        wanted.dedup();
        wanted
    }
}

struct Reader<'a> {
    scanner: Scanner<'a>,
    structure: &'a Structure,
    line_ends: Vec<usize>,
    report: Report,
    known: HashMap<Target, usize>,
    /// The start of a list, quote or table, and the Sources that the sentence introducing it cites.
    lead: (Option<usize>, Vec<usize>),
    last_row: Option<usize>,
}

impl Reader<'_> {
    fn block(&mut self, Block { kind, range }: &Block) {
        // A list of references may start in the middle of a paragraph.
        let entries = &self.scanner.references.ranges;
        if holder(entries, range.start, Range::clone).is_some() {
            return;
        }
        let range =
            range.start..within(entries, range, |entry| entry.start).first().map_or(range.end, |entry| entry.start);
        match self.structure.row_at(range.start) {
            Some(row) if self.last_row.replace(row) != Some(row) => self.row(row),
            Some(_) => {}
            None => self.prose(*kind, range),
        }
    }

    fn prose(&mut self, kind: BlockKind, range: Range<usize>) {
        static NUMBERING: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^\W*(?:\w+ )?[0-9.]+[:.、)]? |(?:19|20)[0-9]{2}"));
        let marks = self.scanner.marks(&range, false);
        let passage = self.passage(range.start);
        for piece in self.pieces(&range, &marks, kind) {
            let marks = within(&marks, &piece, |mark| mark.range.start);
            let (text, sources) = (self.words(&piece, marks), self.sources(marks));
            let is_wordless = !text.contains(char::is_alphanumeric);
            if !sources.is_empty()
                && (is_wordless || SOURCE_WORD.is_match(&text) && !has_figure(&NUMBERING.replace_all(&text, "")))
            {
                self.credit(&sources);
                continue;
            }
            if text.ends_with([':', '：']) && passage == range.start {
                let groups = &self.structure.groups;
                let next = groups.get(groups.partition_point(|group| group.start < range.end));
                let is_next = |group: &&Range<usize>| self.scanner.text[range.end..group.start].trim_start().is_empty();
                self.lead = (next.filter(is_next).map(|group| group.start), sources.clone());
            }
            // A heading's number and year are no claims.
            let has_figure = match kind {
                BlockKind::Heading => has_figure(&NUMBERING.replace_all(&text, "")),
                _ => has_figure(&text),
            };
            self.push(piece.start, text, None, sources, has_figure);
        }
    }

    /// `Source: …` answers for the uncited sentences of the paragraph, list, quote or table before it.
    fn credit(&mut self, sources: &[usize]) {
        let passage = self.report.sentences.last().map(|last| last.passage);
        let earlier = self.report.sentences.iter_mut().rev();
        for sentence in earlier.take_while(|sentence| Some(sentence.passage) == passage && sentence.sources.is_empty())
        {
            sentence.sources = sources.to_vec();
        }
    }

    /// The sentences of a block. A quotation of several sentences stays whole.
    fn pieces(&self, range: &Range<usize>, marks: &[Mark], kind: BlockKind) -> Vec<Range<usize>> {
        if kind == BlockKind::Heading {
            return vec![range.clone()];
        }
        // The splitter keeps a footnote's mark with the sentence before it, so every citation is shown to it as one.
        let mut mask = self.scanner.outline.mask[range.clone()].to_owned();
        for mark in marks.iter().filter(|mark| !mark.is_prose && mark.range.len() >= 3 && mark.range.end <= range.end) {
            let note = format!("[^{}]", "n".repeat(mark.range.len() - 3));
            mask.replace_range(mark.range.start - range.start..mark.range.end - range.start, &note);
        }
        let is_mark = |c: char| matches!(c, '"' | '“' | '”' | '„' | '「' | '」' | '«' | '»');
        let is_balanced = mask.matches(is_mark).count().is_multiple_of(2);
        let (mut pieces, mut is_open) = (Vec::<Range<usize>>::new(), false);
        for sentence in sentences(&mask) {
            match pieces.last_mut().filter(|_| is_open) {
                Some(last) => last.end = range.start + sentence.end,
                None => pieces.push(range.start + sentence.start..range.start + sentence.end),
            }
            is_open ^= is_balanced && !mask[sentence].matches(is_mark).count().is_multiple_of(2);
        }
        pieces
    }

    fn row(&mut self, at: usize) {
        let row = &self.structure.rows[at];
        if row.header == at {
            return;
        }
        let (mut cells, mut columns, mut own, mut above) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (cell, heading) in row.cells.iter().zip(&self.structure.rows[row.header].cells) {
            let heading =
                &(heading.start..self.scanner.text.floor_char_boundary(heading.end.min(heading.start + MAX_HEADING)));
            let marks = self.scanner.marks(heading, false);
            let column = self.words(heading, &marks);
            above.extend(marks);
            let is_source = SOURCE_WORD.is_match(&column);
            let marks = self.scanner.marks(cell, is_source);
            let words = self.words(cell, &marks);
            let is_aside = is_source && !marks.is_empty() || ["#", "No.", "序号"].contains(&column.as_str());
            if words.contains(char::is_alphanumeric) && !is_aside {
                cells.push(words);
                columns.push(column);
            }
            own.extend(marks);
        }
        own.extend(above);
        let (text, sources) = (cells.join(CELL_GAP), self.sources(&own));
        let has_figure = has_figure(&text);
        self.push(row.range.start, text, Some(columns.join(CELL_GAP)), sources, has_figure);
    }

    /// A line of Raven's Claim trace or lineage, of which only the Claim is a claim.
    fn trace_entry(&mut self, range: &Range<usize>) -> bool {
        static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^\*\*\S+\*\* \((?:source says|Raven inference from [^)]*|legacy untraced analysis)\): (.*?)(?: — (?:\S+ in \[[0-9]+\]\(|Assumptions: |it named )|$)",
            )
        });
        let Some(claim) = ENTRY.captures(&self.scanner.text[range.clone()]).and_then(|found| found.get(1)) else {
            return false;
        };
        let claim = range.start + claim.start()..range.start + claim.end();
        let links = within(&self.scanner.outline.links, &(claim.end..range.end), |link| link.range.start);
        let targets = links.iter().filter_map(|link| Target::of_link(&link.destination)).collect();
        let sources = self.sources(&[Mark { range: claim.end..range.end, targets, is_prose: false }]);
        let text = self.words(&claim, &[]);
        let has_figure = has_figure(&text);
        self.push(range.start, text, None, sources, has_figure);
        true
    }

    fn passage(&self, at: usize) -> usize {
        let blocks = &self.scanner.outline.blocks;
        let block = || holder(blocks, at, |block| block.range.clone()).map_or(at, |block| blocks[block].range.start);
        self.structure.group_at(at).map_or_else(block, |group| self.structure.groups[group].start)
    }

    fn push(&mut self, at: usize, text: String, columns: Option<String>, mut sources: Vec<usize>, has_figure: bool) {
        let (line, passage) = (1 + self.line_ends.partition_point(|&end| end < at), self.passage(at));
        if sources.is_empty() && self.lead.0 == Some(passage) {
            sources.clone_from(&self.lead.1);
        }
        self.report.sentences.push(Sentence { line, text, columns, sources, has_figure, passage });
    }

    fn sources(&mut self, marks: &[Mark]) -> Vec<usize> {
        let mut sources = Vec::new();
        for target in marks.iter().flat_map(|mark| &mark.targets) {
            sources.push(*self.known.entry(target.clone()).or_insert_with(|| {
                self.report.targets.push(target.clone());
                self.report.targets.len() - 1
            }));
        }
        sources.sort_unstable();
        sources.dedup();
        sources
    }

    /// What a reader sees of `range`, without its citations.
    fn words(&self, range: &Range<usize>, marks: &[Mark]) -> String {
        let mut mask = self.scanner.outline.mask[range.clone()].to_owned();
        for mark in marks {
            let (start, end) = (mark.range.start - range.start, mark.range.end.min(range.end) - range.start);
            if !mark.is_prose {
                let is_between = mask[end..].starts_with(|next: char| next.is_ascii_alphanumeric());
                let start = if is_between { start } else { mask[..start].trim_end().len() };
                let last = if is_between { " " } else { "\u{2}" };
                mask.replace_range(start..end, &(CLOSE.to_string().repeat(end - start - 1) + last));
            } else if let Some(close) = mask[start..end].rfind(']').filter(|_| mask[start..].starts_with('[')) {
                mask.replace_range(start + close..=start + close, &CLOSE.to_string());
                mask.replace_range(start..=start, &OPEN.to_string());
            }
        }
        one_line(&unmasked(&mask))
    }
}
