//! `export`: the engine only decides that there is something to export. The pages are made from the Task afterwards.

use crate::task::input::Export;
use crate::task::report::Report;
use crate::task::state::Task;

pub fn export(task: Task, input: Export) -> (Task, Report) {
    if task.latest_artifact.is_none() {
        let issue = "No Checkpoint has been published. Publish the Artifact with checkpoint, then export.".into();
        return (task, Report::needing_revision("Nothing was exported.", vec![issue]));
    }
    let mut report = Report::saying(
        "Raven has written nothing: apply this export with your file tools, and overwrite no wiki page.",
    );
    if !task.phase.is_final() {
        report
            .issues
            .push(format!("The Task is {}, so this is its latest Checkpoint and not a Completion.", task.phase));
    }
    report.export = Some(input);
    (task, report)
}
