//! One form for every kind of number, list and matrix that a check, formula or figure is given.

use nalgebra::{Dim, RawStorage};

use crate::{Exact, ExactMatrix};

/// A single value, as it was given.
#[derive(Clone)]
pub enum Entry {
    Float(f64),
    Exact(Exact),
    Flag(bool),
}

/// Entries, row after row. A list is one column.
#[derive(Clone)]
pub struct Numbers {
    pub(crate) entries: Vec<Entry>,
    pub(crate) columns: usize,
}

/// A number, a `bool`, a list or matrix of them, or a reference to any of those.
pub trait AsNumbers {
    /// A copy in the common form.
    fn as_numbers(&self) -> Numbers;
}

impl Entry {
    pub(crate) fn value(&self) -> f64 {
        match self {
            Self::Float(value) => *value,
            Self::Exact(value) => value.to_f64(),
            Self::Flag(flag) => f64::from(*flag),
        }
    }

    pub(crate) fn text(&self, digits: usize) -> String {
        match self {
            Self::Float(value) => rounded(*value, digits),
            Self::Exact(value) => value.to_string(),
            Self::Flag(flag) => flag.to_string(),
        }
    }
}

impl Numbers {
    pub(crate) fn values(&self) -> Vec<f64> {
        self.entries.iter().map(Entry::value).collect()
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        let rows = self.entries.len().checked_div(self.columns);
        (rows.unwrap_or(0), self.columns)
    }

    /// A row and a column of the same length count as the same shape.
    pub(crate) fn fits(&self, other: &Self) -> bool {
        let is_list = |(rows, columns)| rows == 1 || columns == 1;
        self.entries.len() == other.entries.len()
            && (self.columns == other.columns || is_list(self.shape()) && is_list(other.shape()))
    }

    /// Everything if it is short, or else the shape and the first few entries.
    pub(crate) fn text(&self, digits: usize) -> String {
        let join = |entries: &[Entry]| {
            let texts: Vec<_> = entries.iter().map(|entry| entry.text(digits)).collect();
            texts.join(", ")
        };
        match (self.entries.len(), self.shape()) {
            (1, _) => join(&self.entries),
            (0..=9, (0 | 1, _) | (_, 1)) => format!("({})", join(&self.entries)),
            (0..=9, (_, columns)) => {
                let rows: Vec<_> = self.entries.chunks(columns).map(join).collect();
                format!("({})", rows.join("; "))
            }
            (count, (1, _) | (_, 1)) => format!("({}, … {count} values)", join(&self.entries[..3])),
            (_, (rows, columns)) => format!("({}, … {rows}×{columns})", join(&self.entries[..3])),
        }
    }
}

/// `value` to so many significant digits, without trailing zeros. Whole numbers keep every digit.
pub(crate) fn rounded(value: f64, digits: usize) -> String {
    let trim = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_string(),
        false => text.to_string(),
    };
    if value == 0.0 {
        return "0".into();
    }
    if !value.is_finite() || (value.fract() == 0.0 && value.abs() < 1e12) {
        return value.to_string();
    }
    let exponent = value.abs().log10().floor();
    if (-4.0..7.0).contains(&exponent) {
        let decimals = (digits as f64 - 1.0 - exponent).max(0.0) as usize;
        return trim(&format!("{value:.decimals$}"));
    }
    let text = format!("{value:.*e}", digits - 1);
    let (mantissa, power) = text.split_once('e').unwrap_or((&text, "0"));
    format!("{}e{power}", trim(mantissa))
}

macro_rules! single {
    ($($name:ty: $entry:expr;)*) => {$(
        impl AsNumbers for $name {
            fn as_numbers(&self) -> Numbers {
                Numbers { entries: vec![$entry(self)], columns: 1 }
            }
        }
    )*};
}

single! {
    f64: |value: &f64| Entry::Float(*value);
    i32: |value: &i32| Entry::Float(f64::from(*value));
    u32: |value: &u32| Entry::Float(f64::from(*value));
    i64: |value: &i64| Entry::Float(*value as f64);
    u64: |value: &u64| Entry::Float(*value as f64);
    usize: |value: &usize| Entry::Float(*value as f64);
    bool: |flag: &bool| Entry::Flag(*flag);
    Exact: |value: &Exact| Entry::Exact(value.clone());
}

impl<T: AsNumbers + ?Sized> AsNumbers for &T {
    fn as_numbers(&self) -> Numbers {
        (**self).as_numbers()
    }
}

/// Each item is a row. Items of unequal length make one long list.
impl<T: AsNumbers> AsNumbers for [T] {
    fn as_numbers(&self) -> Numbers {
        stack(self.iter().map(T::as_numbers).collect())
    }
}

fn stack(rows: Vec<Numbers>) -> Numbers {
    let width = rows.first().map_or(1, |row| row.entries.len());
    let even = rows.iter().all(|row| row.entries.len() == width);
    Numbers {
        columns: if even { width } else { 1 },
        entries: rows.into_iter().flat_map(|row| row.entries).collect(),
    }
}

impl<T: AsNumbers, const N: usize> AsNumbers for [T; N] {
    fn as_numbers(&self) -> Numbers {
        self[..].as_numbers()
    }
}

impl<T: AsNumbers> AsNumbers for Vec<T> {
    fn as_numbers(&self) -> Numbers {
        self[..].as_numbers()
    }
}

impl<R: Dim, C: Dim, S: RawStorage<f64, R, C>> AsNumbers for nalgebra::Matrix<f64, R, C, S> {
    fn as_numbers(&self) -> Numbers {
        let mut entries = Vec::with_capacity(self.len());
        for i in 0..self.nrows() {
            for j in 0..self.ncols() {
                entries.push(Entry::Float(self[(i, j)]));
            }
        }
        let columns = self.ncols();
        Numbers { entries, columns }
    }
}

impl AsNumbers for ExactMatrix {
    fn as_numbers(&self) -> Numbers {
        let cells = (0..self.nrows()).flat_map(|i| (0..self.ncols()).map(move |j| (i, j)));
        Numbers {
            entries: cells.map(|at| Entry::Exact(self[at].clone())).collect(),
            columns: self.ncols(),
        }
    }
}
