//! A sentence as the tokens that matter: terms, figures, and the cues between them.

use std::ops::Range;

use super::lexicon::{Key, Sense};
use super::piece::{Kind, Piece, Plain, kind_at, pieces};
use super::value::{Amount, Dimension, Figure, Link, Value};
use super::{amount, date};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Term(Term),
    /// An index into the sentence's figures.
    Figure(u32),
    Cue(Cue),
}

impl Token {
    pub fn term(&self) -> Option<Term> {
        if let Self::Term(term) = self { Some(*term) } else { None }
    }
}

/// A word that says what a figure is about, by its stem. In Chinese, a known word or a pair of characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    pub id: u32,
    pub class: Class,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Word,
    Verb,
    /// Capitalised, though perhaps only because it starts the sentence.
    Capital,
    Name,
    Metric,
    Period,
    Pair,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Break,
    /// A semicolon or a full stop, which nothing is inherited across.
    Stop,
    Of,
    Up,
    Down,
    Growth,
    Not,
    Forecast,
    Respectively,
    /// The "by" before a name.
    Agent,
    /// Opens a sentence that holds only somewhere or for some: "Among students, …".
    Scope,
}

#[derive(Clone, Debug, Default)]
pub struct Tokens {
    pub tokens: Vec<Token>,
    pub figures: Vec<Figure>,
}

/// Reads `text[range]`. The ranges of its figures are in `text`.
pub fn read(text: &str, range: Range<usize>) -> Tokens {
    let plain = Plain::new(&text[range.clone()]);
    let pieces = pieces(&plain.text);
    let mut reader = Reader { pieces: &pieces, read: Tokens::default(), run: Vec::new() };
    reader.read.tokens.extend(opens_scope(&pieces).then_some(Token::Cue(Cue::Scope)));
    let mut at = 0;
    while at < pieces.len() {
        at = reader.figure(at).unwrap_or_else(|| reader.word(at));
    }
    reader.end_run();
    for figure in &mut reader.read.figures {
        let origin = plain.origin(figure.range.clone());
        figure.range = range.start + origin.start..range.start + origin.end;
    }
    reader.read
}

/// "In 2022" and "in March" give a time, which is compared as one.
fn opens_scope(pieces: &[Piece]) -> bool {
    const OPENERS: &str =
        "in among for before after without excluding if unless at on under during outside within 在 若 如 除 对";
    let is_time = matches!(
        kind_at(pieces, 1),
        Kind::Numeral(_) | Kind::Known(Sense::Month(_) | Sense::Period(_) | Sense::When | Sense::Small(_))
    );
    !is_time
        && pieces.first().is_some_and(|first| OPENERS.split(' ').any(|opener| opener.eq_ignore_ascii_case(first.text)))
}

struct Reader<'a> {
    pieces: &'a [Piece<'a>],
    read: Tokens,
    /// Unspaced characters that are yet to be paired.
    run: Vec<&'a str>,
}

impl Reader<'_> {
    fn sense(&self, at: usize) -> Option<Sense> {
        if let Kind::Known(sense) = kind_at(self.pieces, at) { Some(sense) } else { None }
    }

    fn push(&mut self, token: Token) {
        self.end_run();
        self.read.tokens.push(token);
    }

    fn end_run(&mut self) {
        let size = self.run.len().clamp(1, 2);
        let id = |pair: &[&str]| pair.iter().fold(Key::EMPTY, |key, character| key.then(character)).id();
        self.read
            .tokens
            .extend(self.run.windows(size).map(|pair| Token::Term(Term { id: id(pair), class: Class::Pair })));
        self.run.clear();
    }

    fn push_figure(&mut self, pieces: Range<usize>, value: Value, link: Link, weak: bool) {
        self.push(Token::Figure(self.read.figures.len() as u32));
        let range = self.pieces[pieces.start].start..self.pieces[pieces.end - 1].end();
        self.read.figures.push(Figure { range, value, link, weak });
    }

    fn link(&self, at: usize) -> Link {
        let at = at.wrapping_sub(1);
        let at = if matches!(self.sense(at), Some(Sense::Determiner | Sense::When)) { at.wrapping_sub(1) } else { at };
        match self.sense(at) {
            Some(Sense::From | Sense::Versus) => Link::From,
            Some(Sense::To) => Link::To,
            Some(Sense::By) => Link::By,
            _ => Link::None,
        }
    }

    /// Takes the figure that starts at `at`, if one does, and gives the piece after it.
    fn figure(&mut self, at: usize) -> Option<usize> {
        let pieces = self.pieces;
        if matches!(pieces[at].kind, Kind::Unspaced | Kind::Known(Sense::Stop | Sense::Is | Sense::Determiner))
            || pieces[at].kind == Kind::Word && pieces[at].text != "dozen"
        {
            return None;
        }
        let link = self.link(at);
        if let Some(end) = self.label(at) {
            let id = pieces[at..end].iter().fold(Key::EMPTY, |key, piece| key.then(piece.text)).id();
            self.push(Token::Term(Term { id, class: Class::Name }));
            return Some(end);
        }
        if let Some((value, end)) = amount::code(pieces, at) {
            self.push_figure(at..end, value, link, false);
            return Some(end);
        }
        if let Some((date, end)) = date::read(pieces, at).filter(|_| !self.starts_range(at)) {
            self.push_figure(at..end, Value::Date(date), link, false);
            let Some(second) = date::short_year(pieces, end, date) else { return Some(end) };
            self.push_figure(end + 1..end + 2, Value::Date(second), Link::To, false);
            return Some(end + 2);
        }
        let Some(first) = amount::read(pieces, at, false) else {
            return self.range(at, amount::read(pieces, at, true)?);
        };
        if first.weak && first.amount.dimension == Dimension::Plain && self.is_pronoun(at, first.end) {
            return Some(first.end);
        }
        self.range(at, first).or_else(|| {
            let amount = if self.is_debit(at, first) { first.amount.times(-1.0) } else { first.amount };
            self.push_figure(at..first.end, Value::Amount(amount), link, first.weak);
            Some(first.end)
        })
    }

    /// The end of a number that names and does not count: "Table 2", `5G`, the `1.` of a list.
    fn label(&self, at: usize) -> Option<usize> {
        let pieces = self.pieces;
        if self.sense(at) == Some(Sense::Nth) {
            let end = amount::read(pieces, at, true)?.end;
            return pieces.get(end).filter(|next| ["章", "节", "页", "条"].contains(&next.text)).map(|_| end + 1);
        }
        let Kind::Numeral(_) = pieces[at].kind else { return None };
        let next = pieces.get(at + 1).filter(|next| next.attached);
        let lead = at.wrapping_sub(if at > 0 && pieces[at - 1].text == "." { 2 } else { 1 });
        let is_measured = || amount::read(pieces, at, false).is_none_or(|reading| reading.end > at + 1);
        let is_item = at == 0
            && pieces.len() > 2
            && pieces[0].text.len() <= 2
            && next.is_some_and(|next| [".", ")", "、"].contains(&next.text));
        if is_item || self.sense(lead) == Some(Sense::Reference) && pieces[at].text.len() <= 3 && !is_measured() {
            return Some(at + 1);
        }
        let is_suffix = |next: &Piece| next.kind == Kind::Word && !["st", "nd", "rd", "th"].contains(&next.text);
        next.filter(|next| next.text == "G" || is_suffix(next) && next.text.starts_with(char::is_uppercase))
            .map(|_| at + 2)
    }

    /// Whether four digits that could be a year start "1900–2100 kg".
    fn starts_range(&self, at: usize) -> bool {
        self.joins(at, at + 1)
            && date::read(self.pieces, at + 2).is_none()
            && amount::read(self.pieces, at + 2, true)
                .is_some_and(|high| high.end > at + 3 && high.amount.dimension != Dimension::Percent)
            && self.pieces[at + 2].text.len() == 4
    }

    /// Accounts write a loss in brackets, where no aside can stand: after "was", or alone in a cell.
    fn is_debit(&self, at: usize, reading: amount::Reading) -> bool {
        let is_mark = |at, mark| kind_at(self.pieces, at) == Kind::Mark(mark);
        let is_alone =
            at == 1 && reading.end + 1 == self.pieces.len() && reading.amount.dimension != Dimension::Percent;
        is_mark(at.wrapping_sub(1), '(')
            && is_mark(reading.end, ')')
            && !reading.amount.signed
            && (is_alone || self.sense(at.wrapping_sub(2)) == Some(Sense::Is))
    }

    fn is_pronoun(&self, at: usize, end: usize) -> bool {
        matches!(self.sense(at.wrapping_sub(1)), Some(Sense::Determiner | Sense::Not))
            || matches!(self.sense(end), Some(Sense::Of | Sense::Determiner | Sense::Forecast))
    }

    /// Whether the piece at `at` may join the amount from `start` to another.
    fn joins(&self, start: usize, at: usize) -> bool {
        match kind_at(self.pieces, at) {
            Kind::Mark('-' | '–' | '—' | '‒') => {
                self.pieces.get(at + 1).is_some_and(|next| next.attached == self.pieces[at].attached)
            }
            Kind::Known(Sense::And) => self.sense(start.wrapping_sub(1)) == Some(Sense::Between),
            kind => kind == Kind::Known(Sense::To) || self.pieces.get(at).is_some_and(|piece| piece.text == "~"),
        }
    }

    /// Takes "10–20" as one figure, and "from 10 to 20" as two.
    fn range(&mut self, at: usize, first: amount::Reading) -> Option<usize> {
        let second = first.end + 1;
        if !self.joins(at, first.end) {
            return None;
        }
        let (low, high) = amount::pair(first, amount::read(self.pieces, second, false)?)?;
        let link = self.link(at);
        let is_to = self.sense(first.end) == Some(Sense::To);
        let is_ranging = (1..=4).any(|back| self.sense(at.wrapping_sub(back)) == Some(Sense::Ranging));
        if is_to && link == Link::From && !is_ranging {
            self.push_figure(at..low.end, Value::Amount(low.amount), Link::From, false);
            self.push_figure(second..high.end, Value::Amount(high.amount), Link::To, false);
            return Some(high.end);
        }
        // "Rose 8% to 25%" gives a change and a level.
        let is_change = is_to
            && first.amount.dimension != Dimension::Plain
            && matches!(self.sense(at.wrapping_sub(1)), Some(Sense::Up | Sense::Down))
            && !self.pieces[first.end].is_unspaced();
        if is_change || low.amount.low >= high.amount.low {
            return None;
        }
        let amount = Amount { high: high.amount.high, ..low.amount };
        self.push_figure(at..high.end, Value::Amount(amount), if is_ranging { Link::None } else { link }, false);
        Some(high.end)
    }

    fn word(&mut self, at: usize) -> usize {
        let piece = &self.pieces[at];
        let term = |id, class| Some(Token::Term(Term { id, class }));
        let cue = |cue| Some(Token::Cue(cue));
        let token = match piece.kind {
            Kind::Mark(',' | '，' | '、' | '—' | '|' | '•') => cue(Cue::Break),
            Kind::Mark(';' | '；' | '。') => cue(Cue::Stop),
            Kind::Mark('.')
                if self.pieces[..at]
                    .last()
                    .is_some_and(|last| last.text.len() > 3 || matches!(last.kind, Kind::Numeral(_))) =>
            {
                self.pieces.get(at + 1).filter(|next| !next.attached).and(cue(Cue::Stop))
            }
            Kind::Mark(_) | Kind::Numeral(_) => None,
            // "US" and "WHO" are names, whatever "us" and "who" are.
            Kind::Known(Sense::Stop | Sense::Break) if ["IT", "WHO"].contains(&piece.text) => {
                Some(spelled(piece, false))
            }
            // "Plan A".
            Kind::Known(Sense::Stop | Sense::Suffix(_))
                if ["A", "B", "K"].contains(&piece.text)
                    && at > 0
                    && self.pieces[at - 1].text.ends_with(char::is_alphanumeric) =>
            {
                Some(spelled(piece, false))
            }
            Kind::Known(Sense::By)
                if self.pieces.get(at + 1).is_some_and(|next| next.text.starts_with(char::is_uppercase)) =>
            {
                cue(Cue::Agent)
            }
            // Only their opposite tells against a figure.
            Kind::Known(Sense::When)
                if ["before", "after"].iter().any(|word| word.eq_ignore_ascii_case(piece.text)) =>
            {
                term(Key::EMPTY.then(piece.text).id(), Class::Verb)
            }
            Kind::Known(Sense::Versus)
                if piece.text == "against" && amount::read(self.pieces, at + 1, false).is_none() =>
            {
                None
            }
            Kind::Known(Sense::And | Sense::Break | Sense::Versus) => cue(Cue::Break),
            Kind::Known(Sense::Of) => cue(Cue::Of),
            Kind::Known(Sense::Up) => cue(Cue::Up),
            Kind::Known(Sense::Down) => cue(Cue::Down),
            Kind::Known(Sense::Growth) => cue(Cue::Growth),
            Kind::Known(Sense::Not) => cue(Cue::Not),
            Kind::Known(Sense::Forecast) => cue(Cue::Forecast),
            Kind::Known(Sense::Respectively) => cue(Cue::Respectively),
            Kind::Known(Sense::Month(month)) if date::month(self.pieces, at).is_some() => {
                term(month.into(), Class::Period)
            }
            Kind::Known(Sense::Month(5)) => cue(Cue::Forecast),
            Kind::Known(Sense::Period(id)) => term(id, Class::Period),
            Kind::Known(Sense::Metric(id)) => term(id, Class::Metric),
            Kind::Known(Sense::Synonym(id)) => {
                term(id, if at > 0 && piece.text.starts_with(char::is_uppercase) { Class::Name } else { Class::Word })
            }
            Kind::Known(
                Sense::Stop | Sense::Determiner | Sense::Is | Sense::When | Sense::From | Sense::To | Sense::By,
            )
            | Kind::Known(Sense::Between | Sense::Ranging | Sense::Before(_) | Sense::After(_) | Sense::Suffix(_)) => {
                None
            }
            _ if piece.is_unspaced() => {
                self.run.extend(piece.text.split_inclusive(|_| true).filter(|character| !character.trim().is_empty()));
                return at + 1;
            }
            _ if piece.text.starts_with(char::is_alphabetic) => Some(spelled(piece, at == 0)),
            _ => None,
        };
        self.end_run();
        self.read.tokens.extend(token);
        at + 1
    }
}

fn spelled(piece: &Piece, is_first: bool) -> Token {
    let word = piece.text;
    let is_marked = word.chars().skip(1).any(|letter| letter.is_uppercase() || letter.is_ascii_digit());
    let class = if is_marked || word.starts_with(char::is_uppercase) && !is_first {
        Class::Name
    } else if word.ends_with("ed") || word.ends_with("ly") {
        Class::Verb
    } else if word.starts_with(char::is_uppercase) {
        Class::Capital
    } else {
        Class::Word
    };
    let key = if word.contains('-') { Key::EMPTY.then(&word.replace('-', "")) } else { Key::EMPTY.then(stem(word)) };
    Token::Term(Term { id: key.id(), class })
}

/// Enough of an English word for its forms to meet: "carries", "carried" and "carrying" give "carr".
fn stem(word: &str) -> &str {
    fn without<'a>(word: &'a str, endings: &[&str]) -> &'a str {
        let stem = |ending: &&str| {
            let at = word.len().checked_sub(ending.len()).filter(|&at| at >= 3)?;
            word.as_bytes()[at..].eq_ignore_ascii_case(ending.as_bytes()).then(|| &word[..at])
        };
        endings.iter().find_map(stem).unwrap_or(word)
    }
    let stem = without(without(without(word, &["s"]), &["ing", "ed", "ment", "ly"]), &["ie", "e", "y", "i"]);
    match stem.as_bytes() {
        [_, _, .., a, b] if a == b && b.is_ascii_alphabetic() => &stem[..stem.len() - 1],
        _ => stem,
    }
}
