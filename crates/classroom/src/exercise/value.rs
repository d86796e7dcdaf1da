//! Arguments and results, in a form that can be recorded, compared and shown.

use kernel_methods::{Matrix, Vector};
use serde_json::{Value as Json, json};
use std::fmt;

/// What an exercise's function returned, or a tuple of its arguments.
///
/// In JSON a vector is a list, and a matrix a list of rows. The numbers that JSON lacks are the
/// strings `NaN`, `inf` and `-inf`. A `tuple`, an `error` or a `panic` is an object with that key.
#[derive(Clone, Debug)]
pub struct Value(pub(super) Json);

impl Value {
    pub(super) fn panic(message: &str) -> Self {
        Self(json!({ "panic": message }))
    }

    fn list<T: Into<Value>>(entries: impl IntoIterator<Item = T>) -> Self {
        Self(entries.into_iter().map(|entry| entry.into().0).collect())
    }

    fn tuple(parts: Vec<Value>) -> Self {
        Self(json!({ "tuple": Self::list(parts).0 }))
    }

    fn error(message: String) -> Self {
        Self(json!({ "error": message }))
    }

    /// Whether the function reached a `todo!()`.
    pub(super) fn is_unwritten(&self) -> bool {
        let message = self.0["panic"].as_str();
        message.is_some_and(|text| text.starts_with("not yet implemented"))
    }
}

/// Whether `got` is the same result. NaN agrees with NaN and a panic with a panic, which lets a
/// slip be named. Neither can pass, since a solution that gives either is refused.
pub(super) fn agree(got: &Json, expected: &Json, tolerance: f64) -> bool {
    match (got, expected) {
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agree(a, b, tolerance))
        }
        (Json::Object(a), Json::Object(b)) => {
            a.keys().eq(b.keys()) && agree(&got["tuple"], &expected["tuple"], tolerance)
        }
        _ => match (got.as_f64(), expected.as_f64()) {
            (Some(a), Some(b)) => (a - b).abs() <= tolerance * b.abs().max(1.0),
            _ => got == expected,
        },
    }
}

/// `value` much as Rust would write it, with a matrix's rows on lines of their own.
pub(super) fn written(value: &Json) -> String {
    let joined = |parts: &[Json], comma| parts.iter().map(written).collect::<Vec<_>>().join(comma);
    match value {
        Json::Array(rows) if rows.iter().any(Json::is_array) => {
            format!("[{}]", joined(rows, ",\n "))
        }
        Json::Array(entries) => format!("[{}]", joined(entries, ", ")),
        Json::Object(fields) => match fields.iter().next() {
            Some((_, Json::Array(parts))) if parts.iter().any(|part| part[0].is_array()) => {
                format!("({})", joined(parts, ",\n").replace('\n', "\n "))
            }
            Some((_, Json::Array(parts))) => format!("({})", joined(parts, ", ")),
            Some((kind, Json::String(text))) if kind == "panic" => format!("a panic: {text}"),
            Some((_, Json::String(text))) if !text.is_empty() => format!("Err({text})"),
            _ => "Err(..)".into(),
        },
        Json::Number(number) => {
            // Seven decimals show any difference that the finest tolerance would reject.
            let decimals = format!("{:.7}", number.as_f64().unwrap_or(f64::NAN));
            let short = decimals.trim_end_matches('0').trim_end_matches('.');
            if short == "-0" { "0" } else { short }.into()
        }
        Json::String(name) => name.clone(),
        other => other.to_string(),
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self(if number.is_finite() {
            json!(number)
        } else {
            json!(number.to_string())
        })
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self(json!(count))
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self(json!(flag))
    }
}

impl From<Vector> for Value {
    fn from(vector: Vector) -> Self {
        Self::list(vector.iter().copied())
    }
}

impl From<Matrix> for Value {
    fn from(matrix: Matrix) -> Self {
        Self::list(matrix.row_iter().map(|row| Self::list(row.iter().copied())))
    }
}

impl<T: Into<Value>, E: fmt::Display> From<Result<T, E>> for Value {
    fn from(result: Result<T, E>) -> Self {
        result.map_or_else(|error| Self::error(error.to_string()), Into::into)
    }
}

// One conversion for each type, so that a cell has no generic code to compile.
macro_rules! from_lists {
    ($($entry:ty),*) => {$(
        impl From<Vec<$entry>> for Value {
            fn from(entries: Vec<$entry>) -> Self {
                Self::list(entries)
            }
        }
    )*};
}
from_lists!(f64, usize, bool);

macro_rules! from_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Into<Value>, $($rest: Into<Value>),*> From<($first, $($rest),*)> for Value {
            #[allow(non_snake_case)]
            fn from(($first, $($rest),*): ($first, $($rest),*)) -> Self {
                Self::tuple(vec![$first.into(), $($rest.into()),*])
            }
        }
        from_tuples!($($rest)*);
    };
}
from_tuples!(A B C D E F G H I J);

#[cfg(test)]
mod tests {
    use super::*;
    use kernel_methods::{matrix, vector};

    #[test]
    fn numbers_agree_within_a_tolerance_that_grows_with_them() {
        let same = |a: f64, b: f64| agree(&Value::from(a).0, &Value::from(b).0, 1e-6);
        assert!(same(1e-7, 0.0) && same(1000.0005, 1000.0));
        assert!(!same(1e-5, 0.0) && !same(f64::NAN, 0.0) && !same(f64::INFINITY, 1e300));
    }

    #[test]
    fn another_shape_does_not_agree() {
        let row = Value::from(matrix([[1.0, 2.0]])).0;
        for other in [
            Value::from(matrix([[1.0], [2.0]])),
            vector([1.0, 2.0]).into(),
            (1.0, 2.0).into(),
        ] {
            assert!(!agree(&other.0, &row, 1e-6));
        }
    }

    #[test]
    fn values_are_written_as_in_rust() {
        let value = Value::from((matrix([[1.0, 0.5], [-1e-12, 1.0 / 3.0]]), true));
        assert_eq!(written(&value.0), "([[1, 0.5],\n  [0, 0.3333333]],\n true)");
    }
}
