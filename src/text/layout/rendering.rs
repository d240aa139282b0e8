//! Whether two documents render alike, apart from the spaces in their prose.

use std::ops::Range;

use pulldown_cmark::{CowStr, Event, Tag};

use crate::text::markdown::events;

/// An offset in `original` at or after the start of the first block that `changed` renders otherwise.
pub fn first_difference(original: &str, changed: &str) -> Option<usize> {
    let (mut ours, mut theirs) = (events(original), events(changed));
    let (mut our_text, mut their_text) = (Vec::new(), Vec::new());
    let mut reached = 0;
    loop {
        let our_markup = next_markup(&mut ours, &mut our_text, &mut reached);
        let their_markup = next_markup(&mut theirs, &mut their_text, &mut 0);
        if !reads_alike(&our_text, &their_text) || our_markup != their_markup {
            return Some(reached);
        }
        our_markup?;
    }
}

fn reads_alike(ours: &[u8], theirs: &[u8]) -> bool {
    let is_visible = |byte: &&u8| !matches!(byte, b' ' | b'\t');
    ours == theirs || ours.iter().filter(is_visible).eq(theirs.iter().filter(is_visible))
}

/// The next event that is not text. The text before it goes to `text`.
fn next_markup<'a>(
    events: &mut impl Iterator<Item = (Event<'a>, Range<usize>)>,
    text: &mut Vec<u8>,
    reached: &mut usize,
) -> Option<Event<'a>> {
    text.clear();
    for (mut event, range) in events {
        *reached = (range.start + 1).max(*reached);
        match &mut event {
            Event::Text(piece) => text.extend_from_slice(piece.as_bytes()),
            Event::SoftBreak => text.push(b' '),
            Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) => {
                *id = CowStr::Borrowed("");
                return Some(event);
            }
            _ => return Some(event),
        }
    }
    None
}
