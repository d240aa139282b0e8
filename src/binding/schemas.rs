//! The schemas of the values that cross as JSON. The build turns them into index.d.ts.

use napi_derive::napi;
use schemars::generate::SchemaSettings;

use super::json::Json;
use crate::{render, task};

#[napi(skip_typescript, catch_unwind)]
pub fn type_schemas() -> Option<Json> {
    let mut arguments = SchemaSettings::default().for_deserialize().into_generator();
    arguments.subschema_for::<super::audit::AuditOptions>();
    arguments.subschema_for::<super::evidence::Document>();
    arguments.subschema_for::<super::layout::LayoutOptions>();
    arguments.subschema_for::<super::squeeze::SqueezeOptions>();
    arguments.subschema_for::<task::Call>();
    arguments.subschema_for::<task::journal::LoggedResult>();
    arguments.subschema_for::<task::outside::Answer>();

    arguments.subschema_for::<crate::wiki::WorkspaceCall>();

    let mut results = SchemaSettings::default().for_serialize().into_generator();
    results.subschema_for::<super::audit::Audited>();
    results.subschema_for::<crate::audit::Target>();
    results.subschema_for::<crate::evidence::ExcerptMatch>();
    results.subschema_for::<crate::evidence::squeeze::Squeezed>();
    results.subschema_for::<crate::evidence::figures::ClaimCheck>();
    results.subschema_for::<task::outside::Request>();
    results.subschema_for::<render::result::Reply<crate::export::Exported>>();
    results.subschema_for::<render::context::Context>();
    results.subschema_for::<render::tool::Spec>();
    results.subschema_for::<crate::wiki::WorkspaceReply>();

    super::ledger::describe_types(&mut arguments, &mut results);

    let mut definitions = results.take_definitions(true);
    definitions.extend(arguments.take_definitions(true));
    Json::of(&definitions).ok()
}
