//! The text of Sources that were checked lately, so that comparing figures with them costs no fetch. Memory only.

use std::sync::{Arc, Mutex};

use super::book::lock;
use super::state::{Gist, Source};
use super::value::Id;
use crate::evidence::figures::Evidence;
use crate::evidence::reprint::Sketch;

/// Bytes of text held while a step runs, and from one step to the next.
const DURING_STEP: usize = 64_000_000;
const BETWEEN_STEPS: usize = 4_000_000;

struct Reading {
    /// Each with its document, since another Task may use the same id.
    sources: Vec<(Id, String)>,
    evidence: Arc<Evidence>,
}

impl Reading {
    fn position(&self, source: &Source) -> Option<usize> {
        self.sources.iter().position(|(id, document)| *id == source.source_id && document == source.document())
    }
}

/// Oldest first. A clone shares the same readings.
#[derive(Clone, Default)]
pub struct Readings(Arc<Mutex<Vec<Reading>>>);

impl std::fmt::Debug for Readings {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Readings")
    }
}

impl Readings {
    /// Holds `evidence` as the text of `sources`, whose excerpts are in it, and gives each its gist.
    pub fn keep(&self, sources: Vec<&mut Source>, evidence: Evidence) {
        if sources.is_empty() {
            return;
        }
        let text = evidence.text();
        let (digest, mut sketch) = (Gist::digest_of(text), Sketch::of(text));
        let mut readings = lock(&self.0);
        let mut holders = Vec::new();
        for source in sources {
            let gist = Gist { digest: digest.clone(), sketch: sketch.take(), ..Gist::default() };
            source.gist = Some(if source.stored_text().is_some() { gist } else { gist.around(source.passage(), text) });
            for reading in readings.iter_mut() {
                reading.position(source).map(|at| reading.sources.swap_remove(at));
            }
            holders.push((source.source_id.clone(), source.document().to_owned()));
        }
        // A page that has not changed keeps the index that was made of it.
        let is_same = |held: &Reading| held.evidence.text() == text && held.evidence.doubt() == evidence.doubt();
        let mut reading = match readings.iter().position(is_same) {
            Some(at) => readings.remove(at),
            None => Reading { sources: Vec::new(), evidence: Arc::new(evidence) },
        };
        reading.sources.append(&mut holders);
        readings.retain(|reading| !reading.sources.is_empty());
        readings.push(reading);
        trim(&mut readings, DURING_STEP);
    }

    pub fn of(&self, source: &Source) -> Option<Arc<Evidence>> {
        lock(&self.0).iter().find(|reading| reading.position(source).is_some()).map(|found| Arc::clone(&found.evidence))
    }

    /// After a step. Only an active Task has a next Checkpoint to keep texts for.
    pub fn rest(&self, is_active: bool) {
        trim(&mut lock(&self.0), if is_active { BETWEEN_STEPS } else { 0 });
    }
}

/// Keeps the newest that fit.
fn trim(readings: &mut Vec<Reading>, mut room: usize) {
    readings.reverse();
    readings.retain(|reading| room.checked_sub(reading.evidence.text().len()).map(|left| room = left).is_some());
    readings.reverse();
}
