//! Three small real data sets, built into the crate so that they load from any folder.
//!
//! `data/README.md` gives each one's source, licence and credit.
//!
//! ```
//! let table = classroom::datasets::breast_cancer()?;
//! let x = table.columns(&table.numeric_names())?;
//! let y = table.labels("diagnosis")?.signs_for("malignant")?;
//! assert_eq!((x.shape(), y.len()), ((569, 30), 569));
//! # Ok::<(), classroom::Error>(())
//! ```

use kernel_methods::{Error, Result, Table};
use std::fs;
use std::io::Write;
use std::path::Path;

/// 1797 handwritten digits: 8 × 8 pixels from 0 to 16, in `pixel_0_0` to `pixel_7_7`, and `digit`.
pub fn digits() -> Result<Table> {
    Table::from_csv(text("digits")?)
}

/// 569 breast tumours: 30 measurements, and a `diagnosis` of `benign` or `malignant`.
pub fn breast_cancer() -> Result<Table> {
    Table::from_csv(text("breast_cancer")?)
}

/// 521 monthly means of `co2` at Mauna Loa, in parts per million, from 1958 to 2001, with `year`,
/// `month` and `time` (the middle of the month, in years).
pub fn mauna_loa() -> Result<Table> {
    Table::from_csv(text("mauna_loa")?)
}

/// The full path of a CSV file that holds a data set, for [`Table::read_csv`].
///
/// That is the crate's own file. A program that runs away from its source gets a temporary copy.
///
/// # Errors
/// Unless `name` is `"digits"`, `"breast_cancer"` or `"mauna_loa"`, or if the copy fails.
pub fn csv_path(name: &str) -> Result<String> {
    file_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data"), name)
}

fn file_in(folder: &Path, name: &str) -> Result<String> {
    let text = text(name)?;
    let mut path = folder.join(format!("{name}.csv"));
    if !path.exists() {
        path = std::env::temp_dir().join(format!("classroom-{}-{name}.csv", std::process::id()));
        write_new(text, &path)?;
    }
    Ok(path.display().to_string())
}

/// Writes a data set to `path`, as a CSV file that you can edit. Running it again does no harm.
///
/// # Errors
/// If the name is unknown, the file cannot be written, or a different file is there already.
pub fn save_copy(name: &str, path: impl AsRef<Path>) -> Result<()> {
    write_new(text(name)?, path.as_ref())
}

fn write_new(text: &str, path: &Path) -> Result<()> {
    let same_size = fs::metadata(path).is_ok_and(|file| file.len() == text.len() as u64);
    if same_size && fs::read_to_string(path).is_ok_and(|there| there == text) {
        return Ok(());
    }
    let written = fs::File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|cause| {
        let path = path.display();
        Error::File(format!(
            "cannot save a copy as {path}: {cause}; choose another path"
        ))
    })
}

fn text(name: &str) -> Result<&'static str> {
    match name {
        "digits" => Ok(include_str!("../data/digits.csv")),
        "breast_cancer" => Ok(include_str!("../data/breast_cancer.csv")),
        "mauna_loa" => Ok(include_str!("../data/mauna_loa.csv")),
        _ => Err(Error::Parameter(format!(
            "no data set is called {name:?}; choose \"digits\", \"breast_cancer\" or \"mauna_loa\""
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sets_have_their_published_sizes() -> Result<()> {
        let digits = digits()?;
        let pixels = digits.columns(&digits.numeric_names_except(&["digit"])?)?;
        assert_eq!((pixels.shape(), pixels.max()), ((1797, 64), 16.0));
        assert_eq!(digits.labels("digit")?.classes().len(), 10);

        let tumours = breast_cancer()?;
        assert_eq!(
            tumours.columns(&tumours.numeric_names())?.shape(),
            (569, 30)
        );
        assert_eq!(tumours.labels("diagnosis")?.signs()?.sum(), 212.0 - 357.0);

        let air = mauna_loa()?.columns(&["time", "co2"])?;
        assert_eq!((air.nrows(), air[(0, 1)]), (521, 316.1));
        assert!(air.column(0).iter().is_sorted());
        assert_eq!(
            Table::read_csv(csv_path("mauna_loa")?)?.columns(&["time", "co2"])?,
            air
        );
        Ok(())
    }

    #[test]
    fn there_is_a_file_when_the_source_has_gone() -> Result<(), Box<dyn std::error::Error>> {
        let path = file_in(Path::new("no-such-folder"), "mauna_loa")?;
        assert_eq!(Table::read_csv(&path)?.nrows(), 521);
        Ok(fs::remove_file(&path)?)
    }

    #[test]
    fn a_copy_never_replaces_an_edited_file() -> Result<(), Box<dyn std::error::Error>> {
        let path = std::env::temp_dir().join(format!("datasets-test-{}.csv", std::process::id()));
        save_copy("mauna_loa", &path)?;
        save_copy("mauna_loa", &path)?;
        assert_eq!(Table::read_csv(&path)?.nrows(), 521);
        fs::write(&path, "mine")?;
        assert!(save_copy("mauna_loa", &path).is_err());
        assert_eq!(fs::read_to_string(&path)?, "mine");
        Ok(fs::remove_file(&path)?)
    }
}
