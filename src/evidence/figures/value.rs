//! Figures as values, and how two of them compare.

use std::ops::Range;

/// Values this near, relative to their size, differ only by the arithmetic of their scale and unit.
const EPSILON: f64 = 1e-14;

/// How far past "more than 100" a Source's value may be and still be the value that is meant.
const NEAR_BOUND: f64 = 0.25;

/// How far from "about 100" a value may be, beyond rounding.
const NEAR_ABOUT: f64 = 0.05;

#[derive(Clone, Debug)]
pub struct Figure {
    pub range: Range<usize>,
    pub value: Value,
    pub link: Link,
    /// A word such as "one" or "first", which is often no figure at all.
    pub weak: bool,
}

/// The word that leads to a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    None,
    From,
    To,
    By,
}

#[derive(Clone, Copy, Debug)]
pub enum Value {
    Amount(Amount),
    Date(Date),
    /// A version, a time of day or a very long number: equal only to the same characters.
    Code(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Amount {
    /// In the base unit of the dimension. `low` and `high` differ in a range.
    pub low: f64,
    pub high: f64,
    /// The worth of the last digit written.
    pub step: f64,
    pub dimension: Dimension,
    /// The unit that it is a rate of, as in `mg/kg`, with its worth.
    pub per: Option<(Dimension, f64)>,
    pub bound: Bound,
    /// Written with a scale such as "million", as writers do when they round.
    pub scaled: bool,
    /// Its separators have another reading, as in `1.250`.
    pub ambiguous: bool,
    /// Written with `+` or `-`.
    pub signed: bool,
}

/// Zero stands for a part that is not given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
    /// Four digits that may also be a count.
    pub bare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dimension {
    Plain,
    Percent,
    Points,
    Rank,
    /// An ISO code, or a sign that several currencies share.
    Money(&'static str),
    /// A Chinese measure word.
    Count(&'static str),
    /// Named by its base unit.
    Measure(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    Exact,
    About,
    Above,
    AtLeast,
    Below,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    /// They measure different things.
    Unrelated,
    /// Both cannot be true of one thing.
    Differs,
    /// Both may be true, but the Source does not state the Claim's value.
    Open(Gap),
    /// The Source's value is what the Claim's "about" or "more than" allows.
    Allowed,
    Equal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Loose,
    Unit,
    Range,
    Bound,
    Rounded,
    Separator,
}

impl Figure {
    pub fn date(&self) -> Option<Date> {
        if let Value::Date(date) = self.value { Some(date) } else { None }
    }

    pub fn amount(&self) -> Option<Amount> {
        if let Value::Amount(amount) = self.value { Some(amount) } else { None }
    }
}

impl Value {
    /// How the Source's value bears on this one, the Claim's.
    pub fn against(self, source: Self) -> Agreement {
        let counts = |date: Date, amount: Amount| {
            date.bare && amount.dimension == Dimension::Plain && amount.is_only(f64::from(date.year))
        };
        match (self, source) {
            (Self::Amount(ours), Self::Amount(theirs)) => ours.against(theirs),
            (Self::Date(ours), Self::Date(theirs)) => ours.against(theirs),
            (Self::Code(ours), Self::Code(theirs)) if ours == theirs => Agreement::Equal,
            (Self::Code(_), Self::Code(_)) => Agreement::Open(Gap::Loose),
            (Self::Date(date), Self::Amount(amount)) | (Self::Amount(amount), Self::Date(date))
                if counts(date, amount) =>
            {
                Agreement::Equal
            }
            _ => Agreement::Unrelated,
        }
    }
}

impl Date {
    pub fn against(self, source: Self) -> Agreement {
        let parts = |date: Self| [date.year, date.month.into(), date.day.into()];
        let pairs = || parts(self).into_iter().zip(parts(source)).filter(|&(ours, _)| ours != 0);
        if pairs().all(|(_, theirs)| theirs == 0) {
            Agreement::Unrelated
        } else if pairs().any(|(ours, theirs)| theirs != 0 && ours != theirs) {
            Agreement::Differs
        } else if pairs().all(|(ours, theirs)| ours == theirs) {
            Agreement::Equal
        } else {
            Agreement::Open(Gap::Loose)
        }
    }
}

impl Dimension {
    /// Whether a value in `source` can stand for one in this dimension.
    fn admits(self, source: Self) -> bool {
        let shares = |sign: &str, code: &str| match sign {
            "$" => ["USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD"].contains(&code),
            "peso" => code == "MXN",
            "krone" => ["NOK", "DKK"].contains(&code),
            "¥" => ["CNY", "JPY"].contains(&code),
            _ => false,
        };
        match (self, source) {
            (Self::Money(ours), Self::Money(theirs)) => ours == theirs || shares(ours, theirs) || shares(theirs, ours),
            (Self::Plain, Self::Money(_) | Self::Count(_)) | (Self::Count(_), Self::Plain) => true,
            (Self::Count(ours), Self::Count(theirs)) => ours == theirs || ours == "个" || theirs == "个",
            _ => self == source,
        }
    }
}

fn same(a: f64, b: f64) -> bool {
    (a - b).abs() <= EPSILON * a.abs().max(b.abs())
}

impl Amount {
    pub fn plain(value: f64) -> Self {
        let (dimension, bound) = (Dimension::Plain, Bound::Exact);
        Self {
            low: value,
            high: value,
            step: 1.0,
            dimension,
            per: None,
            bound,
            scaled: false,
            ambiguous: false,
            signed: false,
        }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { low: self.low * factor, high: self.high * factor, step: self.step * factor.abs(), ..self }
    }

    fn is_only(self, value: f64) -> bool {
        self.low == value && self.high == value && self.bound == Bound::Exact
    }

    fn is_range(self) -> bool {
        self.low != self.high
    }

    /// Whether `other` gives this value when it is rounded, half up, to the same last digit.
    fn rounds(self, other: Self) -> bool {
        let rounded = |value: f64| (value / self.step * (1.0 + EPSILON)).round() * self.step;
        other.step < self.step && same(rounded(other.low), self.low) && same(rounded(other.high), self.high)
    }

    /// The values that a writer of this figure would call right.
    fn span(self) -> (f64, f64) {
        match self.bound {
            Bound::Exact => (self.low, self.high),
            Bound::About => {
                let slack = |value: f64| (value.abs() * 4.0 * NEAR_ABOUT).max(self.step / 2.0);
                (self.low - slack(self.low), self.high + slack(self.high))
            }
            Bound::Above | Bound::AtLeast => (self.low, f64::INFINITY),
            Bound::Below | Bound::AtMost => (f64::NEG_INFINITY, self.high),
        }
    }

    fn against(self, source: Self) -> Agreement {
        use Bound::*;
        let is_equal = same(self.low, source.low) && same(self.high, source.high);
        if !self.dimension.admits(source.dimension) || self.per != source.per {
            return if is_equal { Agreement::Open(Gap::Unit) } else { Agreement::Unrelated };
        }
        if is_equal {
            return match (self.bound, source.bound) {
                (Exact | About, Exact | About) | (Above | AtLeast, Above | AtLeast) => Agreement::Equal,
                (Below | AtMost, Below | AtMost) => Agreement::Equal,
                (AtLeast | AtMost, Exact) | (About, _) => Agreement::Allowed,
                (Above, Below | AtMost) | (Below, Above | AtLeast) | (AtLeast, Below) | (AtMost, Above) => {
                    Agreement::Differs
                }
                _ => Agreement::Open(Gap::Bound),
            };
        }
        if self.is_range() == source.is_range() && matches!(source.bound, Exact | About) {
            let distance = |ours: f64, theirs: f64| (theirs - ours) / ours.abs();
            let (low, high) = (distance(self.low, source.low), distance(self.high, source.high));
            let is_allowed = match self.bound {
                Exact => false,
                About => self.rounds(source) || low.abs().max(high.abs()) <= NEAR_ABOUT,
                Above | AtLeast => (0.0..=NEAR_BOUND).contains(&low),
                Below | AtMost => (-NEAR_BOUND..=0.0).contains(&high),
            };
            if is_allowed {
                return Agreement::Allowed;
            }
        }
        let is_rounded =
            |amount: Self| amount.scaled || matches!(amount.dimension, Dimension::Percent | Dimension::Points);
        let ((our_low, our_high), (their_low, their_high)) = (self.span(), source.span());
        let overlap = our_low <= their_high && their_low <= our_high;
        let misread = |a: Self, b: Self| a.ambiguous && (same(a.low * 1000.0, b.low) || a.low.fract() == 0.0);
        if is_rounded(self) && self.rounds(source) || source.scaled && source.rounds(self) {
            Agreement::Open(Gap::Rounded)
        } else if misread(self, source) || misread(source, self) {
            Agreement::Open(Gap::Separator)
        } else if overlap && self.is_range() != source.is_range() {
            Agreement::Open(Gap::Range)
        } else if overlap && (self.bound != Exact || source.bound != Exact) {
            Agreement::Open(Gap::Loose)
        } else {
            Agreement::Differs
        }
    }
}
