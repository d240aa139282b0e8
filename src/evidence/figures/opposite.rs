//! Labels that share their words and still say different things: "opened" for "closed", or A for B and B for A.

use std::sync::LazyLock;

use super::clause::{self, Class, Cue, Term, Token};
use super::context::{Mention, Pair, is_name};
use super::frame::Frame;

type Side = Vec<Term>;

static OPPOSITES: LazyLock<Vec<(Side, Side)>> = LazyLock::new(|| {
    let terms = |words: &str| clause::read(words, 0..words.len()).tokens.iter().filter_map(Token::term).collect();
    let side = |words: &str| words.split(' ').flat_map::<Side, _>(terms).collect();
    let lines = include_str!("opposites.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(" | ")).map(|(one, other)| (side(one), side(other))).collect()
});

impl Pair<'_> {
    pub fn has_opposite(self) -> bool {
        let (ours, theirs) = (self.ours.frame, self.theirs.frame);
        let has = |frame: &Frame, side: &Side| side.iter().any(|&term| frame.has(term));
        let differs =
            |our: &Side, their: &Side| has(ours, our) && has(theirs, their) && !has(theirs, our) && !has(ours, their);
        OPPOSITES.iter().any(|(one, other)| differs(one, other) || differs(other, one))
    }

    /// Whether the Source opens with a condition that the Claim does not have: "In rural areas, …".
    pub fn has_other_scope(self) -> bool {
        let [Token::Cue(Cue::Scope), rest @ ..] = &self.theirs.sentence().tokens[..] else { return false };
        let scope = rest.split(|token| *token == Token::Cue(Cue::Break)).next().unwrap_or_default();
        !scope.iter().any(|token| matches!(token, Token::Figure(_)))
            && scope.iter().filter_map(Token::term).any(|term| !self.ours.sentence().has(term))
    }

    /// Whether the Source's label has a name, a metric or a period that the Claim's lacks.
    pub fn names_another(self) -> bool {
        let is_telling = |term: &Term| term.class == Class::Name || matches!(term.class, Class::Metric | Class::Period);
        self.theirs.frame.label().filter(is_telling).any(|term| !self.ours.frame.has(term))
    }

    /// "Acme paid Beta" beside "Beta paid Acme". A passive on one side turns them back.
    pub fn has_names_reversed(self) -> bool {
        let is_passive = |mention: Mention| mention.sentence().tokens.contains(&Token::Cue(Cue::Agent));
        let (ours, theirs) = (&self.ours.frame.before, &self.theirs.frame.before);
        let place = |term: &Term| theirs.iter().position(|their| their.id == term.id);
        let is_reversed = |(at, verb): (usize, &Term)| {
            let Some(pivot) = place(verb).filter(|_| matches!(verb.class, Class::Word | Class::Verb)) else {
                return false;
            };
            let places =
                |terms: &[Term]| terms.iter().filter(|term| is_name(term)).filter_map(place).collect::<Vec<_>>();
            places(&ours[..at]).iter().any(|&subject| subject > pivot)
                && places(&ours[at..]).iter().any(|&object| object < pivot)
        };
        is_passive(self.ours) == is_passive(self.theirs) && ours.iter().enumerate().any(is_reversed)
    }
}
