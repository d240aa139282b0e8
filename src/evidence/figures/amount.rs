//! Amounts: a number with its sign, scale, unit and bound, or a range of two.

use super::lexicon::{Key, Sense};
use super::numeral::Numeral;
use super::piece::{Kind, Piece, kind_at};
use super::value::{Amount, Bound, Dimension, Value};

/// No number is spelled with more words than this.
const MAX_WORDS: usize = 24;

/// An amount, and what its partner in a range may borrow from it.
#[derive(Clone, Copy)]
pub struct Reading {
    pub amount: Amount,
    pub weak: bool,
    /// The piece after it.
    pub end: usize,
    scale: f64,
    unit: f64,
}

/// A version, a decade or another numeral that is no amount.
pub fn code(pieces: &[Piece], at: usize) -> Option<(Value, usize)> {
    let piece = &pieces[at];
    let next = pieces.get(at + 1).filter(|next| next.attached).map(|next| next.text);
    let id = |last: &Piece| Key::EMPTY.then(piece.text).then(last.text).id();
    match piece.kind {
        Kind::Numeral(Numeral::Code(id)) => Some((Value::Code(id), at + 1)),
        Kind::Numeral(Numeral::Number { digits: 4, .. }) if next == Some("s") && piece.text.ends_with('0') => {
            Some((Value::Code(id(&pieces[at + 1])), at + 2))
        }
        Kind::Numeral(_) if next == Some("^") => {
            let last = at + 2 + usize::from(kind_at(pieces, at + 2) == Kind::Mark('-'));
            let power = Key::EMPTY.then(&(last - at).to_string()).id();
            Some((Value::Code(id(pieces.get(last)?) ^ power), last + 1))
        }
        _ => None,
    }
}

/// The amount that starts at `at`. With `in_range`, a Chinese numeral needs no unit to be one.
pub fn read(pieces: &[Piece], mut at: usize, in_range: bool) -> Option<Reading> {
    let kind = |at| kind_at(pieces, at);
    let mut bound = Bound::Exact;
    let is_over = pieces.get(at)?.text.eq_ignore_ascii_case("over");
    if let Kind::Known(Sense::Before(before)) = kind(at) {
        bound = before;
        at += 1;
    }
    let mut sign = read_sign(pieces, &mut at);
    let mut unit = None;
    if let Kind::Known(Sense::Unit(dimension @ Dimension::Money(_), factor)) = kind(at) {
        unit = Some((dimension, factor));
        at += 1;
        sign = sign.or_else(|| read_sign(pieces, &mut at));
    }
    if kind(at) == Kind::Known(Sense::Nth) {
        unit = Some((Dimension::Rank, 1.0));
        at += 1;
    }
    let first = at;
    let mut reading = worded(pieces, at).or_else(|| number(pieces, at))?;
    at = reading.end;
    if kind(at) == Kind::Known(Sense::Parts) {
        sign = sign.or_else(|| (kind(at + 1) == Kind::Known(Sense::Minus)).then(|| (at += 1, -1.0).1));
        let whole = Some(reading.amount.low).filter(|&whole| whole > 0.0)?;
        reading = number(pieces, at + 1)?;
        unit = Some((Dimension::Percent, 100.0 / whole));
        bound = if bound == Bound::Exact && 1000.0 % whole != 0.0 { Bound::About } else { bound };
        at = reading.end;
    }
    read_bound(pieces, &mut at, &mut bound);
    if let Some(power) = scale_after(pieces, at, unit.is_some()) {
        reading.scale = 10_f64.powi(power.into());
        reading.amount = Amount { scaled: true, ..reading.amount.times(reading.scale) };
        at += 1;
    }
    if let Some((after, end)) = unit_after(pieces, at).filter(|(after, _)| {
        unit.is_none_or(|(before, _)| matches!((before, after.0), (Dimension::Money(_), Dimension::Money(_))))
    }) {
        (unit, at) = (Some(after), end);
    }
    let per = unit.and_then(|_| denominator(pieces, at));
    at += if per.is_some() { 2 } else { 0 };
    read_bound(pieces, &mut at, &mut bound);

    let is_spelled = !matches!(kind(first), Kind::Numeral(_));
    let is_lone = reading.end == first + 1;
    // 亿元 alone names a unit.
    if is_lone
        && pieces[first].is_unspaced()
        && matches!(kind(first), Kind::Known(Sense::Scale(2..)))
        && bound == Bound::Exact
    {
        return None;
    }
    if is_spelled && pieces[first].is_unspaced() && unit.is_none() && reading.amount.dimension == Dimension::Plain {
        // 三 and 万 are parts of names and idioms; 三十 and 五万 are numbers.
        let is_compound = !is_lone && (first..reading.end).any(|at| matches!(kind(at), Kind::Known(Sense::Small(_))));
        let has_place = (first..reading.end).any(|at| matches!(kind(at), Kind::Known(Sense::Scale(_) | Sense::Point)));
        if !(in_range || is_compound && has_place) {
            return None;
        }
    }
    let (dimension, factor) = unit.unwrap_or((reading.amount.dimension, 1.0));
    let is_countable = matches!(dimension, Dimension::Plain | Dimension::Count(_) | Dimension::Measure("s" | "month"));
    let weak = is_spelled
        && (dimension == Dimension::Rank || is_lone && [0.0, 1.0].contains(&reading.amount.low) && is_countable);
    // "Over five years" is a span of time, not a bound.
    if is_over && matches!(dimension, Dimension::Measure("s" | "month")) || bound == Bound::Exact {
        bound = reading.amount.bound;
    }
    let amount = reading.amount.times(factor * sign.unwrap_or(1.0));
    let amount = Amount { dimension, per, bound, signed: sign.is_some(), ..amount };
    Some(Reading { amount, weak: weak || reading.weak, end: at, unit: factor, ..reading })
}

/// A dash is a minus when it touches the number after it and no word or number before it.
fn read_sign(pieces: &[Piece], at: &mut usize) -> Option<f64> {
    let (piece, next) = (pieces.get(*at)?, pieces.get(*at + 1)?);
    let before = pieces.get(at.wrapping_sub(1)).filter(|_| piece.attached);
    let is_joiner = before.is_some_and(|before| match before.kind {
        Kind::Known(Sense::Unit(Dimension::Money(_), _)) => before.is_unspaced(),
        Kind::Known(Sense::Unit(..) | Sense::Scale(_)) | Kind::Mark(')' | '-') => true,
        _ => before.text.ends_with(|last: char| last.is_ascii_alphanumeric()),
    });
    let sign = match piece.kind {
        Kind::Known(Sense::Minus) => -1.0,
        Kind::Mark('-' | '–') if next.attached && !is_joiner => -1.0,
        Kind::Mark('+') if next.attached && !is_joiner => 1.0,
        _ => return None,
    };
    *at += 1;
    Some(sign)
}

fn read_bound(pieces: &[Piece], at: &mut usize, bound: &mut Bound) {
    *bound = match kind_at(pieces, *at) {
        Kind::Known(Sense::After(after)) => after,
        Kind::Mark('+') if pieces[*at].attached && !matches!(kind_at(pieces, *at + 1), Kind::Numeral(_)) => {
            Bound::AtLeast
        }
        _ => return,
    };
    *at += 1;
}

/// `5bn`; `5m` where it is no length; the 万 of 30多万.
fn scale_after(pieces: &[Piece], at: usize, is_money: bool) -> Option<u8> {
    let piece = pieces.get(at)?;
    let counts = || {
        pieces.get(at + 1).is_some_and(|next| match next.kind {
            Kind::Known(Sense::Unit(..) | Sense::Metric(_) | Sense::Synonym(_)) => true,
            kind => kind == Kind::Word && next.text.ends_with('s'),
        })
    };
    match (piece.kind, piece.text) {
        (Kind::Known(Sense::Scale(power) | Sense::Suffix(power)), _) => Some(power),
        (_, "m" | "M" | "mm" | "MM") if is_money => Some(6),
        (_, "M") if piece.attached => Some(6),
        (_, "m") if piece.attached && counts() => Some(6),
        (_, "t" | "T") if is_money => Some(12),
        _ => None,
    }
}

fn unit_after(pieces: &[Piece], at: usize) -> Option<((Dimension, f64), usize)> {
    let is_hyphenated = kind_at(pieces, at) == Kind::Mark('-') && pieces[at].attached;
    let at = at + usize::from(is_hyphenated);
    let piece = pieces.get(at)?;
    let leads_number = matches!(kind_at(pieces, at + 1), Kind::Numeral(_)) && pieces[at + 1].attached;
    let unit = match (piece.kind, piece.text) {
        (Kind::Known(Sense::Unit(Dimension::Money(_), _)), _) if leads_number && !piece.is_unspaced() => return None,
        (_, "G") => return None,
        // The lexicon knows no case, and these differ from MB and MW by nothing else.
        (Kind::Known(Sense::Unit(_, factor)), "Kb" | "Mb" | "Gb" | "Tb") => (Dimension::Measure("bit"), factor),
        (Kind::Known(Sense::Unit(dimension, _)), "mW" | "mWh" | "mJ" | "mPa") => (dimension, 1e-3),
        (_, "pp") if !matches!(kind_at(pieces, at + 1), Kind::Numeral(_)) => (Dimension::Points, 1.0),
        (Kind::Known(Sense::Unit(dimension, factor)), _) => (dimension, factor),
        (_, "second") => (Dimension::Measure("s"), 1.0),
        (_, "升") => (Dimension::Measure("l"), 1.0),
        (_, "所" | "只") => (Dimension::Count("个"), 1.0),
        (_, "st" | "nd" | "rd" | "th") if piece.attached => (Dimension::Rank, 1.0),
        _ => return None,
    };
    Some((unit, at + 1))
}

/// The `/kg` of `5 mg/kg`. A rate in time is a term, since "a day" and "daily" may stand anywhere.
fn denominator(pieces: &[Piece], at: usize) -> Option<(Dimension, f64)> {
    let unit = unit_after(pieces, at + 1).filter(|&(_, end)| end == at + 2)?.0;
    (["/", "per", "a"].contains(&pieces[at].text) && matches!(unit.0, Dimension::Measure(_))).then_some(unit)
}

/// "Two thirds", "twice", "third", "a dozen".
fn worded(pieces: &[Piece], at: usize) -> Option<Reading> {
    let Kind::Known(sense) = kind_at(pieces, at) else { return None };
    let (value, dimension, bound) = match sense {
        Sense::Fraction(share) => (share * 100.0, Dimension::Percent, Bound::About),
        Sense::Multiple(times) => (times.into(), Dimension::Measure("times"), Bound::Exact),
        Sense::Ordinal(rank) => (rank.into(), Dimension::Rank, Bound::Exact),
        _ => return None,
    };
    let amount = Amount { dimension, bound, ..Amount::plain(value) };
    Some(Reading { amount, weak: false, end: at + 1, scale: 1.0, unit: 1.0 })
}

/// Digits and number words with their scales: "two hundred and five", `1.2 billion`, 1亿2000万, 三点五.
fn number(pieces: &[Piece], first: usize) -> Option<Reading> {
    let kind = |at| kind_at(pieces, at);
    let is_chinese = |at: usize| pieces.get(at).is_some_and(Piece::is_unspaced);
    // Parts already scaled, largest first, and the digits not yet scaled.
    let (mut parts, mut open): (Vec<f64>, Option<f64>) = (Vec::new(), None);
    let (mut amount, mut scale, mut at) = (Amount::plain(0.0), 1.0, first);
    while at < first + MAX_WORDS {
        let is_scaled = open.is_none() && !parts.is_empty();
        let takes_unit =
            open.is_some_and(|tens| tens >= 20.0 && tens % 10.0 == 0.0) && !matches!(kind(at - 1), Kind::Numeral(_));
        match kind(at) {
            Kind::Numeral(Numeral::Number { value, decimals, ambiguous, .. })
                if at == first || is_scaled && is_chinese(at - 1) && pieces[at].attached && value < scale =>
            {
                (open, amount.step, amount.ambiguous) = (Some(value), 10_f64.powi(-i32::from(decimals)), ambiguous);
            }
            Kind::Known(Sense::Part(share)) if open.is_some() == pieces[at].text.starts_with("and") => {
                let is_whole_next = matches!(kind(at + 1), Kind::Known(Sense::Scale(_) | Sense::Unit(..)))
                    || pieces.get(at + 1).is_some_and(|next| next.text == "dozen");
                if open.is_none() && !(at == first && is_whole_next) {
                    break;
                }
                (open, amount.step) = (Some(open.unwrap_or(0.0) + share), 0.1);
            }
            Kind::Known(Sense::Small(0)) if is_scaled => {}
            Kind::Known(Sense::Small(digit))
                if at == first || is_scaled && (is_chinese(at) || !matches!(kind(first), Kind::Numeral(_))) =>
            {
                // 三万五 is 35,000.
                let is_short = is_scaled
                    && is_chinese(at)
                    && matches!(kind(at - 1), Kind::Known(Sense::Scale(_)))
                    && !matches!(kind(at + 1), Kind::Known(Sense::Scale(_)));
                amount.step = if is_short { scale / 10.0 } else { 1.0 };
                open = Some(f64::from(digit) * amount.step);
            }
            Kind::Known(Sense::Small(digit @ 1..=9)) if takes_unit && !is_chinese(at) => {
                open = open.map(|tens| tens + f64::from(digit))
            }
            Kind::Mark('-') if takes_unit && matches!(kind(at + 1), Kind::Known(Sense::Small(1..=9))) => {}
            Kind::Mark('-')
                if open.is_some()
                    && pieces[at].attached
                    && matches!(kind(at + 1), Kind::Known(Sense::Scale(_)))
                    && !is_chinese(at + 1) => {}
            Kind::Known(Sense::And)
                if is_scaled
                    && !is_chinese(at)
                    && scale <= 1e3
                    && matches!(kind(at + 1), Kind::Known(Sense::Small(_))) => {}
            Kind::Known(_)
                if at > first
                    && ["点", "point"].contains(&pieces[at].text)
                    && matches!(kind(at + 1), Kind::Known(Sense::Small(0..=9))) =>
            {
                while let Kind::Known(Sense::Small(digit @ 0..=9)) = kind(at + 1) {
                    amount.step /= 10.0;
                    open = Some(open.unwrap_or(0.0) + f64::from(digit) * amount.step);
                    at += 1;
                }
            }
            Kind::Known(Sense::Scale(power))
                if at > first || is_chinese(at) || at > 0 && pieces[at - 1].text.eq_ignore_ascii_case("a") =>
            {
                let factor = 10_f64.powi(power.into());
                let mut sum = open.take();
                scale = if sum.is_none() && !parts.is_empty() { scale * factor } else { factor };
                while let Some(part) = parts.pop_if(|part| *part < factor) {
                    sum = Some(sum.unwrap_or(0.0) + part);
                }
                parts.push(sum.unwrap_or(1.0) * factor);
                amount.step *= factor;
                amount.scaled = power >= 3;
            }
            Kind::Word if pieces[at].text == "dozen" && (open.is_some() || at == first) => {
                open = Some(open.unwrap_or(1.0) * 12.0)
            }
            _ => break,
        }
        at += 1;
    }
    let value = parts.iter().sum::<f64>() + open.unwrap_or(0.0);
    let amount = Amount { low: value, high: value, ..amount };
    let scale = if open.is_none() && scale >= 1e3 { scale } else { 1.0 };
    (at > first).then_some(Reading { amount, weak: false, end: at, scale, unit: 1.0 })
}

/// Lets each end of "3 to 5 million dollars" or "$3–5" borrow what only the other has. `None` if they do not pair.
pub fn pair(mut low: Reading, mut high: Reading) -> Option<(Reading, Reading)> {
    if low.amount.dimension == Dimension::Plain || matches!(low.amount.dimension, Dimension::Money(_)) {
        let borrowed = low.amount.low * high.scale;
        let theirs = high.amount.low / high.unit;
        // In "500 to 2 million" the first end is whole as it stands.
        if low.scale == 1.0 && high.scale > 1.0 && borrowed.abs() < theirs.abs() * 10.0 {
            low.amount = Amount { scaled: true, ..low.amount.times(high.scale) };
        }
    }
    match (low.amount.dimension, high.amount.dimension) {
        (ours, theirs) if ours == theirs => {}
        (Dimension::Plain, dimension) => low.amount = Amount { dimension, ..low.amount.times(high.unit) },
        (dimension @ Dimension::Money(_), Dimension::Plain) => high.amount.dimension = dimension,
        _ => return None,
    }
    low.amount.per = low.amount.per.or(high.amount.per);
    Some((low, high))
}
