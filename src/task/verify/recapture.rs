//! Fetches a finished Task's web Sources once more, and keeps the pages. The Task itself does not change.

use std::sync::Mutex;

use super::web::Probe;
use super::{Freshness, sort_out};
use crate::cancel::Cancel;
use crate::task::book::lock;
use crate::task::error::Refusal;
use crate::task::outside::{Answer, Request, Retrieved, protocol};
use crate::task::state::{Source, Task};
use crate::task::step::Context;
use crate::task::value::Id;

pub struct Recapture {
    /// A request's id is its probe's index.
    probes: Vec<Mutex<Probe>>,
}

impl Recapture {
    pub fn new(task: &Task, ids: &[Id], context: &Context) -> Self {
        Self { probes: sort_out(&mut task.clone(), ids, Freshness::Now, context).0 }
    }

    /// The first request id that is free for another use.
    pub fn next_id(&self) -> usize {
        self.probes.len()
    }

    pub fn requests(&self) -> Vec<Request> {
        self.probes.iter().filter_map(|probe| lock(probe).request()).collect()
    }

    pub fn answer(&self, answer: Answer, cancel: &Cancel) -> Result<Option<Request>, Refusal> {
        lock(self.probes.get(answer.id).ok_or_else(|| protocol("an answer has an unknown id"))?).answer(answer, cancel)
    }

    /// Each page, if it could be had, with its Sources as they are now.
    pub fn take_pages(&self) -> impl Iterator<Item = (Option<Retrieved>, Vec<Source>)> {
        self.probes.iter().map(lock).map(|mut probe| (probe.take_page(), probe.take_sources()))
    }
}
