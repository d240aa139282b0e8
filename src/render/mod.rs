//! What people and models read: the rendered Artifact, results, context, and the tool's description.

mod artifact;
pub mod context;
mod link;
mod references;
pub mod result;
pub mod sarif;
mod text;
pub mod tool;
mod view;
