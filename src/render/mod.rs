//! What people and models read: the rendered Artifact, results, context, and the tool's description.

pub mod artifact;
pub mod bibliography;
pub mod context;
mod figures;
mod link;
mod references;
pub mod result;
pub mod sarif;
pub mod text;
pub mod tool;
mod view;
