//! A text as sentences, with its terms and values listed for search.

use std::ops::Range;

use super::clause::{self, Cue, Term, Token, Tokens};
use super::lexicon::Sense;
use super::piece::{Kind, Plain, pieces};
use super::value::{Amount, Dimension, Figure, Value};
use crate::text::sentence::sentences;

/// A longer sentence is read in parts, since each figure is compared with the rest of its sentence.
const MAX_SENTENCE: usize = 1500;

/// A line this long, in bytes, was probably wrapped.
const WRAPPED_LINE: usize = 50;

/// A heading is no longer than this, in bytes.
const MAX_HEADING: usize = 120;

/// How many tokens of a row's or a column's heading go to each of its cells.
const MAX_CELL_LABEL: usize = 24;

#[derive(Debug)]
pub struct Sentence {
    pub range: Range<usize>,
    pub tokens: Vec<Token>,
    pub figures: Vec<Figure>,
    pub paragraph: u32,
    /// The nearest short line without a full stop above it.
    pub heading: Option<u32>,
    /// A table cell whose column is unknown: it can bear a figure out, but not contradict one.
    pub unlabelled: bool,
}

#[derive(Default)]
pub struct Index {
    pub sentences: Vec<Sentence>,
    /// Each term with each sentence that has it and a figure, sorted.
    terms: Vec<(u32, u32)>,
    /// Each figure's [`search_key`] with its sentence, sorted.
    values: Vec<(f64, u32)>,
    paragraph: u32,
    heading: Option<u32>,
}

impl Sentence {
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.tokens.iter().filter_map(Token::term)
    }

    pub fn has(&self, term: Term) -> bool {
        self.terms().any(|own| own.id == term.id)
    }
}

/// Amounts by size and years as they are; other dates and codes below zero.
fn search_key(value: Value) -> f64 {
    match value {
        Value::Amount(amount) => amount.low.abs(),
        Value::Date(date) if date.day > 0 => -f64::from(u16::from(date.month) * 32 + u16::from(date.day)),
        Value::Date(date) if date.year == 0 => -f64::from(date.month),
        Value::Date(date) => date.year.into(),
        Value::Code(id) => -1000.0 - f64::from(id),
    }
}

impl Index {
    /// A Claim without the words of `quotations`.
    pub fn of_claim(text: &str, quotations: &[Range<usize>]) -> Self {
        let mut blanked = text.to_owned();
        for range in quotations {
            blanked.replace_range(range.clone(), &" ".repeat(range.len()));
        }
        let mut index = Self::default();
        index.add_lines(&blanked);
        index
    }

    pub fn of_source(text: &str) -> Self {
        let mut index = Self::default();
        index.add_lines(text);
        for (at, sentence) in (0..).zip(&index.sentences).filter(|(_, sentence)| !sentence.figures.is_empty()) {
            index.terms.extend(sentence.terms().map(|term| (term.id, at)));
            for figure in &sentence.figures {
                index.values.push((search_key(figure.value), at));
                index.values.extend(figure.date().filter(|date| date.day > 0).map(|date| (date.year.into(), at)));
            }
        }
        index.terms.sort_unstable();
        index.terms.dedup();
        index.values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        index
    }

    /// The sentences with a figure and this term.
    pub fn with_term(&self, term: Term) -> impl ExactSizeIterator<Item = usize> {
        let rest = &self.terms[self.terms.partition_point(|entry| entry.0 < term.id)..];
        rest[..rest.partition_point(|entry| entry.0 == term.id)].iter().map(|entry| entry.1 as usize)
    }

    /// The sentences with a figure within `spread` of this value, relative to its size.
    pub fn with_value(&self, value: Value, spread: f64) -> impl Iterator<Item = usize> {
        let key = search_key(value);
        let slack = if matches!(value, Value::Amount(_)) { key * spread } else { 0.0 };
        let rest = &self.values[self.values.partition_point(|entry| entry.0 < key - slack)..];
        rest.iter().take_while(move |entry| entry.0 <= key + slack).map(|entry| entry.1 as usize)
    }

    /// The sentence that holds the byte `at`, or the last before it.
    pub fn sentence_at(&self, at: usize) -> Option<usize> {
        self.sentences.partition_point(|sentence| sentence.range.start <= at).checked_sub(1)
    }

    fn add_lines(&mut self, text: &str) {
        let mut open: Option<Range<usize>> = None;
        let mut header: Vec<Column> = Vec::new();
        let (mut start, mut last) = (0, "");
        for whole in text.split_inclusive('\n') {
            let line = whole.trim();
            let from = start + whole.len() - whole.trim_start().len();
            let range = from..from + line.len();
            start += whole.len();
            let is_row = line.contains('\t') || line.matches('|').count() >= 2;
            match &mut open {
                Some(open) if !is_row && continues(last, line) => open.end = range.end,
                _ => {
                    if let Some(block) = open.take() {
                        self.add_prose(text, block);
                    }
                    if line.is_empty() {
                        self.paragraph += 1;
                    } else if is_row {
                        self.add_row(text, range, &mut header);
                    } else {
                        header.clear();
                        open = Some(range);
                    }
                }
            }
            last = line;
        }
        if let Some(block) = open {
            self.add_prose(text, block);
        }
    }

    fn add(&mut self, range: Range<usize>, Tokens { tokens, figures }: Tokens, unlabelled: bool) {
        let (paragraph, heading) = (self.paragraph, self.heading);
        self.sentences.push(Sentence { range, tokens, figures, paragraph, heading, unlabelled });
    }

    fn add_prose(&mut self, text: &str, block: Range<usize>) {
        let prose = &text[block.clone()];
        for sentence in sentences(prose) {
            for part in parts(text, block.start + sentence.start..block.start + sentence.end) {
                self.add(part.clone(), clause::read(text, part), false);
            }
        }
        if prose.len() <= MAX_HEADING
            && !prose.contains(['。', '！', '？'])
            && !prose.ends_with(['.', '!', '?', '"', '”'])
        {
            self.heading = self.sentences.len().checked_sub(1).map(|last| last as u32);
        }
    }

    /// Each cell becomes a sentence of its own, led by the headings of its row and its column.
    fn add_row(&mut self, text: &str, row: Range<usize>, header: &mut Vec<Column>) {
        let mut start = row.start;
        let split = text[row.clone()].split(['\t', '|']).map(|cell| {
            start += cell.len() + 1;
            start - cell.len() - 1..start - 1
        });
        let cells: Vec<_> = split.filter(|cell| !text[cell.clone()].trim_matches([' ', '-', ':']).is_empty()).collect();
        if row.len() > 4 * MAX_SENTENCE || cells.len() < 2 {
            return self.add_prose(text, row);
        }
        let mut read: Vec<_> = cells.iter().map(|cell| clause::read(text, cell.clone())).collect();
        let has_amount = |cell: &Tokens| cell.figures.iter().any(|figure| figure.amount().is_some() && !figure.weak);
        let is_header = header.is_empty() && !read.iter().any(has_amount);
        if is_header {
            *header = cells.iter().zip(&read).map(|(cell, read)| Column::new(&text[cell.clone()], read)).collect();
        }
        let first = Column::new(&text[cells[0].clone()], &read[0]);
        // The corner of a table is often empty, and empty cells leave no trace in reading text.
        let missing = cells.len().checked_sub(header.len()).filter(|&missing| missing <= 1 && !is_header);
        self.paragraph += 1;
        for (at, cell) in read.drain(..).enumerate() {
            let column = missing.and_then(|missing| header.get(at.checked_sub(missing)?));
            let labels = [(at > 0).then_some(&first), column];
            let mut tokens = Tokens::default();
            for label in labels.into_iter().flatten() {
                tokens.append(label.label.clone());
            }
            let own = tokens.figures.len();
            tokens.append(cell);
            for figure in &mut tokens.figures[own..] {
                labels.into_iter().flatten().for_each(|label| label.apply(figure));
            }
            self.add(row.clone(), tokens, column.is_none() && cells.len() > 2);
        }
    }
}

/// Whether `line` goes on with the sentence of `last`.
fn continues(last: &str, line: &str) -> bool {
    let is_numbered = line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(". ");
    let is_value = line.starts_with(|c: char| c.is_ascii_digit() || "$€£¥".contains(c))
        && !last.contains(|c: char| c.is_ascii_digit());
    !(line.is_empty()
        || is_numbered
        || line.starts_with(['•', '#'])
        || line.starts_with("- ")
        || line.starts_with("* "))
        && (last.len() >= WRAPPED_LINE
            || last.ends_with([',', '，'])
            || line.starts_with(char::is_lowercase)
            || is_value)
}

/// `range` in parts of at most [`MAX_SENTENCE`] bytes, cut after a clause or a word, never inside a number.
fn parts(text: &str, mut range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let most = text.floor_char_boundary(range.end.min(range.start + MAX_SENTENCE));
        let head = &text[range.start..most];
        let after = |mark: &str| Some(head.rfind(mark)? + mark.len()).filter(|&end| end > MAX_SENTENCE / 2);
        let cut = || ["; ", "；", ", ", "，", "\n", " "].into_iter().find_map(after);
        let end = if most == range.end { most } else { cut().map_or(most, |cut| range.start + cut) };
        let part = range.start..end;
        range.start = end;
        Some(part).filter(|part| !part.is_empty())
    })
}

/// What the heading of a column or a row says of its cells.
struct Column {
    label: Tokens,
    scale: f64,
    unit: Option<(Dimension, f64)>,
}

impl Column {
    /// Reads the `($ million)` of "Revenue ($ million)" as the scale and unit of bare numbers.
    fn new(text: &str, read: &Tokens) -> Self {
        let plain = Plain::new(text);
        let note =
            plain.text.find(['(', ',', '/', '%']).filter(|_| read.figures.iter().all(|figure| figure.date().is_some()));
        let (mut scale, mut unit) = (1.0, None);
        for piece in note.map(|at| pieces(&plain.text[at..])).unwrap_or_default() {
            match piece.kind {
                Kind::Known(Sense::Scale(power) | Sense::Suffix(power)) => scale *= 10_f64.powi(power.into()),
                _ if matches!((piece.text, unit), ("m" | "M", Some((Dimension::Money(_), _)))) => scale *= 1e6,
                Kind::Known(Sense::Unit(dimension, factor)) => unit = unit.or(Some((dimension, factor))),
                _ => {}
            }
        }
        let named = note.filter(|_| unit.is_some() || scale != 1.0).map(|at| plain.origin(at..at).start);
        let named = named.map(|end| clause::read(text, 0..end));
        let mut label = Tokens::default();
        for &token in read.tokens.iter().take(MAX_CELL_LABEL) {
            match token {
                Token::Figure(at) if read.figures[at as usize].date().is_some() => {
                    label.append(Tokens {
                        tokens: vec![Token::Figure(0)],
                        figures: vec![read.figures[at as usize].clone()],
                    });
                }
                Token::Figure(_) | Token::Cue(Cue::Break | Cue::Stop) => {}
                _ if named.as_ref().is_some_and(|named| !named.tokens.contains(&token)) => {}
                _ => label.tokens.push(token),
            }
        }
        Self { label, scale, unit }
    }

    fn apply(&self, figure: &mut Figure) {
        let has_unit = self.unit.is_some() || self.scale != 1.0;
        let amount = match figure.value {
            Value::Amount(amount) if !amount.scaled => amount,
            Value::Date(date) if date.bare && has_unit => Amount::plain(date.year.into()),
            _ => return,
        };
        figure.value = Value::Amount(match (amount.dimension, self.unit) {
            (Dimension::Plain, Some((dimension, factor))) => {
                Amount { dimension, scaled: self.scale > 1.0, ..amount.times(self.scale * factor) }
            }
            (Dimension::Plain | Dimension::Money(_), _) => {
                Amount { scaled: self.scale > 1.0, ..amount.times(self.scale) }
            }
            _ => amount,
        });
    }
}

impl Tokens {
    fn append(&mut self, other: Self) {
        let offset = self.figures.len() as u32;
        let shift = |token| if let Token::Figure(at) = token { Token::Figure(at + offset) } else { token };
        self.tokens.extend(other.tokens.into_iter().map(shift));
        self.figures.extend(other.figures);
    }
}
