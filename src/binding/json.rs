//! Structured values cross as JSON text, so that serde works on the worker and not on the event loop.

use std::borrow::Cow;
use std::sync::LazyLock;

use napi::bindgen_prelude::*;
use regex::{Captures, Regex};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::job::{Failure, Outcome};

pub struct Json(String);

impl Json {
    pub fn of(value: &impl Serialize) -> Outcome<Self> {
        serde_json::to_string(value).map(Self).map_err(|error| Failure::Error(error.to_string()))
    }

    /// Reads the value; `name` is the argument to blame when it has the wrong shape.
    pub fn parse<T: DeserializeOwned>(&self, name: &str) -> Outcome<T> {
        serde_json::from_str(&well_formed(&self.0))
            .map_err(|error| Failure::Error(format!("invalid-value: {name}: {error}")))
    }
}

/// `JSON.stringify` escapes lone surrogates, and only those; serde would refuse the whole text.
fn well_formed(json: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\\\|\\ud[89a-f][0-9a-f]{2}").expect("a valid pattern"));
    if !json.contains("\\ud") {
        return Cow::Borrowed(json);
    }
    ESCAPE.replace_all(json, |escape: &Captures| if &escape[0] == r"\\" { r"\\" } else { "\u{FFFD}" })
}

fn json_method<'env, Args: JsValuesTupleIntoVec, Return: FromNapiValue>(
    env: &'env Env,
    name: &str,
) -> Result<Function<'env, Args, Return>> {
    env.get_global()?.get_named_property_unchecked::<Object>("JSON")?.get_named_property_unchecked(name)
}

impl TypeName for Json {
    fn type_name() -> &'static str {
        "unknown"
    }

    fn value_type() -> ValueType {
        ValueType::Unknown
    }
}

impl FromNapiValue for Json {
    unsafe fn from_napi_value(env: sys::napi_env, value: sys::napi_value) -> Result<Self> {
        // SAFETY: napi passes a live value of this environment.
        let value = unsafe { Unknown::from_napi_value(env, value) }?;
        let text = json_method::<Unknown, Option<String>>(&Env::from_raw(env), "stringify")?.call(value)?;
        Ok(Self(text.unwrap_or_else(|| "null".into())))
    }
}

impl ToNapiValue for Json {
    unsafe fn to_napi_value(env: sys::napi_env, json: Self) -> Result<sys::napi_value> {
        Ok(json_method::<String, Unknown>(&Env::from_raw(env), "parse")?.call(json.0)?.raw())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lone_surrogates_are_replaced() {
        assert_eq!(well_formed(r#""a\ud800 \\ud800 \\\udfff \ud7ff""#), "\"a\u{FFFD} \\\\ud800 \\\\\u{FFFD} \\ud7ff\"");
    }
}
