//! What a sentence says a figure is of: its label, its time, its direction.

use std::ops::Range;

use super::clause::{Class, Cue, Term, Token};
use super::index::Sentence;
use super::value::{Date, Dimension, Figure, Link};

/// A label keeps this many terms on each side of its figure.
const REACH: usize = 16;

#[derive(Clone, Debug)]
pub struct Frame<'a> {
    pub figure: &'a Figure,
    pub before: Vec<Term>,
    pub after: Vec<Term>,
    /// The dates that the figure holds for.
    pub times: Vec<Date>,
    pub direction: Option<Direction>,
    pub role: Role,
    pub negated: bool,
    pub forecast: bool,
    /// A date whose clause has terms and no amount.
    pub stands_apart: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// "Was 8%", "rose to 8%".
    Level,
    /// "Rose 8%".
    Change,
    /// "Up from 8%".
    Baseline,
    Unknown,
}

impl Frame<'_> {
    pub fn label(&self) -> impl Iterator<Item = Term> + Clone {
        self.before.iter().chain(&self.after).copied()
    }

    pub fn has(&self, term: Term) -> bool {
        self.label().any(|own| own.id == term.id)
    }
}

fn direction(token: &Token) -> Option<Direction> {
    match token {
        Token::Cue(Cue::Up | Cue::Growth) => Some(Direction::Up),
        Token::Cue(Cue::Down) => Some(Direction::Down),
        _ => None,
    }
}

/// A frame for each figure of `sentence`, in order.
pub fn frames(sentence: &Sentence) -> Vec<Frame<'_>> {
    let reader = Reader { sentence, tokens: &sentence.tokens };
    let mut frames: Vec<Frame> = Vec::with_capacity(sentence.figures.len());
    let mut previous: Option<(usize, usize)> = None;
    for at in 0..reader.tokens.len() {
        let Some(figure) = reader.figure(at) else { continue };
        if figure.date().is_some() {
            frames.push(reader.date(at, figure));
        } else {
            let frame = reader.amount(at, figure, previous.map(|(at, frame)| (at, &frames[frame])));
            previous = Some((at, frames.len())).filter(|_| !figure.weak).or(previous);
            frames.push(frame);
        }
    }
    if reader.tokens.contains(&Token::Cue(Cue::Respectively)) {
        reader.pair_in_order(&mut frames);
    }
    frames
}

struct Reader<'a> {
    sentence: &'a Sentence,
    tokens: &'a [Token],
}

impl<'a> Reader<'a> {
    fn figure(&self, at: usize) -> Option<&'a Figure> {
        if let Token::Figure(index) = self.tokens[at] { self.sentence.figures.get(index as usize) } else { None }
    }

    fn is_amount(&self, at: usize) -> bool {
        self.figure(at).is_some_and(|figure| figure.date().is_none() && !figure.weak)
    }

    /// The date at `at`, unless it is what a change is measured from.
    fn time(&self, at: usize) -> Option<Date> {
        self.figure(at).filter(|figure| figure.link != Link::From)?.date()
    }

    fn terms(&self, range: Range<usize>) -> Vec<Term> {
        self.tokens[range].iter().filter_map(Token::term).collect()
    }

    /// The tokens around `at` up to the nearest of `ends`.
    fn span(&self, at: usize, ends: &[Cue]) -> Range<usize> {
        let is_end = |token: &Token| matches!(token, Token::Cue(cue) if ends.contains(cue));
        let start = self.tokens[..at].iter().rposition(is_end).map_or(0, |end| end + 1);
        start..self.tokens[at..].iter().position(is_end).map_or(self.tokens.len(), |end| at + end)
    }

    fn clause(&self, at: usize) -> Range<usize> {
        self.span(at, &[Cue::Break, Cue::Stop])
    }

    fn frame(&self, figure: &'a Figure, mut before: Vec<Term>, mut after: Vec<Term>, scope: Range<usize>) -> Frame<'a> {
        before.drain(..before.len().saturating_sub(REACH));
        after.truncate(REACH);
        let has = |cue| self.tokens[scope.clone()].contains(&Token::Cue(cue));
        let (negated, forecast) = (has(Cue::Not), has(Cue::Forecast));
        Frame {
            figure,
            before,
            after,
            times: Vec::new(),
            direction: None,
            role: Role::Unknown,
            negated,
            forecast,
            stands_apart: false,
        }
    }

    /// A date is of its clause. Alone in one, as in "In 2021, sales peaked", it is of the clause next to it.
    fn date(&self, at: usize, figure: &'a Figure) -> Frame<'a> {
        let (mut clause, whole) = (self.clause(at), self.span(at, &[Cue::Stop]));
        let is_alone = self.terms(clause.clone()).is_empty();
        let stands_apart = !is_alone && !clause.clone().any(|at| self.is_amount(at));
        if is_alone {
            let is_term = |at: &usize| matches!(self.tokens[*at], Token::Term(_));
            let near =
                self.clause((whole.start..at).rfind(is_term).or_else(|| (at..whole.end).find(is_term)).unwrap_or(at));
            clause = near.start.min(clause.start)..near.end.max(clause.end);
        }
        let frame = self.frame(figure, self.terms(clause.start..at), self.terms(at..clause.end), clause.clone());
        Frame { direction: self.tokens[clause].iter().find_map(direction), stands_apart, ..frame }
    }

    fn amount(&self, at: usize, figure: &'a Figure, previous: Option<(usize, &Frame)>) -> Frame<'a> {
        let (clause, whole) = (self.clause(at), self.span(at, &[Cue::Stop]));
        let neighbour = previous.map(|(at, _)| at).filter(|at| clause.contains(at));
        let start = neighbour.map_or(clause.start, |last| self.divide(last, at));
        let next = (at + 1..clause.end).find(|&next| self.is_amount(next));
        let end = next.map_or(clause.end, |next| self.divide(at, next));
        let (mut before, mut after) = (self.terms(start..at), self.terms(at..end));

        let earlier = previous.filter(|(last, _)| whole.contains(last) || before.is_empty()).map(|(_, frame)| frame);
        let is_elliptic = before.iter().all(|term| term.class == Class::Period);
        let is_parallel =
            |frame: &&Frame| frame.figure.amount().map(|a| a.dimension) == figure.amount().map(|a| a.dimension);
        let parallel = earlier.filter(|_| is_elliptic).filter(is_parallel);
        if is_elliptic {
            let subject = earlier.map_or_else(|| self.subject(whole.start..start), |frame| frame.before.clone());
            let has_period = before.iter().chain(&after).any(|term| term.class == Class::Period);
            before.splice(..0, subject.into_iter().filter(|term| !(has_period && term.class == Class::Period)));
        }
        if let Some(frame) = parallel.filter(|_| after.is_empty() && figure.link != Link::None) {
            after.extend(frame.after.iter().filter(|term| term.class != Class::Period));
        }
        let mut frame = self.frame(figure, before, after, neighbour.map_or(clause.start, |_| start)..at);
        // In "40% of patients did not recover", all that is said of the figure follows it.
        frame.negated |= is_elliptic && self.tokens[at..end].contains(&Token::Cue(Cue::Not));
        frame.forecast |= self.tokens[at..end].contains(&Token::Cue(Cue::Forecast))
            || earlier.is_some_and(|frame| frame.forecast && is_elliptic);
        frame.times = self.times(at, &clause, &whole);
        (frame.direction, frame.role) =
            self.movement(at, neighbour.map_or(clause.start, |last| last + 1), next.map_or(clause.end, |_| end));
        if let Some(earlier) = earlier.filter(|_| frame.direction.is_none() && is_elliptic) {
            if parallel.is_some() && figure.link == Link::None && earlier.role != Role::Baseline {
                frame.role = earlier.role;
            }
            frame.direction = earlier.direction.filter(|_| parallel.is_some() || figure.link != Link::None);
        }
        frame
    }

    /// Where the words between two amounts of one clause stop being about the first.
    fn divide(&self, first: usize, second: usize) -> usize {
        let is_count = self
            .figure(first)
            .and_then(Figure::amount)
            .is_some_and(|amount| matches!(amount.dimension, Dimension::Plain | Dimension::Count(_)));
        let moves = (first + 1..second).find(|&at| direction(&self.tokens[at]).is_some());
        match self.tokens[first + 1] {
            _ if self.figure(second).is_some_and(|figure| matches!(figure.link, Link::From | Link::To)) => second,
            Token::Cue(Cue::Of) => moves.unwrap_or(second),
            Token::Term(term) if is_count && term.class != Class::Name || term.class == Class::Period => first + 2,
            _ if self.terms(self.clause(first).start..first).is_empty() => moves.unwrap_or(second),
            _ => first + 1,
        }
    }

    /// The subject that a clause such as "grew 9%" goes back to: the first clause with terms, before any aside.
    fn subject(&self, range: Range<usize>) -> Vec<Term> {
        let clauses = self.tokens[range.clone()].split(|token| *token == Token::Cue(Cue::Break)).count();
        if clauses > 4 { self.terms(self.clause(range.end.saturating_sub(1))) } else { self.terms(range) }
    }

    fn times(&self, at: usize, clause: &Range<usize>, whole: &Range<usize>) -> Vec<Date> {
        let dates = |range: Range<usize>| range.filter_map(|at| self.time(at)).collect::<Vec<_>>();
        let start = (clause.start..at).rfind(|&at| self.is_amount(at)).map_or(clause.start, |at| at + 1);
        let end = (at + 1..clause.end).find(|&at| self.is_amount(at)).unwrap_or(clause.end);
        let first = clause.clone().find(|&at| self.is_amount(at)).unwrap_or(at);
        let is_baseline = self.figure(at).is_some_and(|figure| figure.link == Link::From);
        // With several amounts, either each date leads its amount, or each follows it.
        let own = match (start == clause.start && end == clause.end, dates(clause.start..first).is_empty()) {
            (true, _) => dates(clause.clone()),
            (false, true) => dates(at..end),
            (false, false) if is_baseline => dates(at..end),
            (false, false) => dates(start..at),
        };
        if !own.is_empty() || is_baseline {
            return own;
        }
        let is_free = |at: &usize| {
            let owner = (self.clause(*at).start..*at).rfind(|&at| self.is_amount(at)).and_then(|at| self.figure(at));
            self.time(*at).is_some() && owner.is_none_or(|figure| figure.link != Link::From)
        };
        let near = (whole.start..at).rfind(is_free).or_else(|| (at..whole.end).find(is_free));
        near.and_then(|at| self.time(at)).into_iter().collect()
    }

    fn movement(&self, at: usize, start: usize, end: usize) -> (Option<Direction>, Role) {
        let Some(figure) = self.figure(at) else { return (None, Role::Unknown) };
        let is_apart = |range: Range<usize>| {
            self.terms(range).iter().any(|term| !matches!(term.class, Class::Period | Class::Verb))
        };
        let leading = (start..at).rfind(|&at| direction(&self.tokens[at]).is_some());
        let trailing = (at + 1..end.min(at + 3)).find(|&at| direction(&self.tokens[at]).is_some()).filter(|&cue| {
            let is_share = figure
                .amount()
                .is_some_and(|amount| matches!(amount.dimension, Dimension::Percent | Dimension::Points));
            (cue == at + 1 || is_share && self.tokens[at + 1] != Token::Cue(Cue::Of))
                && self.figure((cue + 1).min(self.tokens.len() - 1)).is_none_or(|next| next.date().is_some())
        });
        let growth = (start..at).rfind(|&at| self.tokens[at] == Token::Cue(Cue::Growth));
        if growth.is_some() && figure.link != Link::From && (growth == leading || figure.link == Link::To) {
            return (
                Some(Direction::Up),
                if figure.amount().is_some_and(|a| a.dimension == Dimension::Percent) {
                    Role::Change
                } else {
                    Role::Unknown
                },
            );
        }
        let role = match (figure.link, leading) {
            (Link::From, _) => Role::Baseline,
            (Link::To, _) => Role::Level,
            (Link::By, Some(_)) => Role::Change,
            (_, Some(cue)) if !is_apart(cue..at) => Role::Change,
            (_, None) if trailing == Some(at + 1) => Role::Change,
            (Link::None, None) if trailing.is_none() && !figure.amount().is_some_and(|amount| amount.signed) => {
                Role::Level
            }
            _ => Role::Unknown,
        };
        (leading.or(trailing).and_then(|at| direction(&self.tokens[at])), role)
    }

    /// "Acme and Beta grew 10% and 40% respectively": the amounts go with the listed subjects, or dates, in order.
    fn pair_in_order(&self, frames: &mut [Frame]) {
        let amounts: Vec<usize> = (0..self.tokens.len()).filter(|&at| self.is_amount(at)).collect();
        let [first, .., last] = amounts[..] else { return };
        let dates: Vec<Date> = self.sentence.figures.iter().filter_map(Figure::date).collect();
        let items = |range: Range<usize>| {
            let breaks = range.clone().filter(|&at| self.tokens[at] == Token::Cue(Cue::Break));
            let starts = [range.start].into_iter().chain(breaks.clone());
            let items = starts.zip(breaks.chain([range.end])).map(|(start, end)| self.terms(start..end));
            items.filter(|terms| !terms.is_empty()).collect::<Vec<_>>()
        };
        let (leading, trailing) = (items(0..first), items(last..self.tokens.len()));
        let frames = frames.iter_mut().filter(|frame| frame.figure.date().is_none() && !frame.figure.weak);
        for (at, frame) in frames.enumerate() {
            if dates.len() == amounts.len() {
                frame.times = vec![dates[at]];
            } else if let Some(skipped) = leading.len().checked_sub(amounts.len()) {
                frame.before = leading[skipped + at].clone();
            } else if trailing.len() >= amounts.len() {
                frame.after = trailing[at].clone();
            }
        }
    }
}
