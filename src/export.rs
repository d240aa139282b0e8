//! What `raven_task action=export` makes of a Task.

use schemars::JsonSchema;
use serde::Serialize;

use crate::render::artifact::Cited;
use crate::render::bibliography::Pandoc;
use crate::render::result::Attachment;
use crate::task::Finished;
use crate::task::input::ExportFormat;
use crate::wiki::{self, ExportPlan};

/// Empty for every other action.
#[derive(Default, Serialize, JsonSchema)]
pub struct Exported {
    #[serde(skip_serializing_if = "Option::is_none")]
    wiki: Option<ExportPlan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pandoc: Option<Pandoc>,
}

impl Exported {
    pub fn of(step: &Finished) -> Self {
        let Some(input) = &step.report.export else { return Self::default() };
        let Some(cited) = Cited::latest(&step.task, step.settings.prose_format) else { return Self::default() };
        let title = input.title.as_deref().unwrap_or(step.task.default_title());
        match input.format.unwrap_or(ExportFormat::Wiki) {
            ExportFormat::Wiki => Self { wiki: Some(wiki::export(&cited, title, input)), ..Self::default() },
            ExportFormat::Pandoc => Self { pandoc: Some(Pandoc::of(&cited, title)), ..Self::default() },
        }
    }
}

impl Attachment for Exported {
    fn text(&self) -> Option<String> {
        self.wiki.as_ref().map(ExportPlan::text).or_else(|| self.pandoc.as_ref().map(Pandoc::text))
    }
}
