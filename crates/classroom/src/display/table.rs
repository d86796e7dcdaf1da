//! Tables of results.

use super::show::{Show, plain, showable};

/// Rows of text under a header. See [`table`].
#[derive(Clone)]
#[must_use = "it is shown only as a cell's last expression, with no `;` after it"]
pub struct TextTable {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}
showable!(TextTable);

/// One row of a [`table`], from values of any types that print.
#[macro_export]
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}

/// Starts a table with these column names.
///
/// ```
/// use classroom::*;
/// let shown: Show = table(["m", "error"]).row(cells![25, format!("{:.2}", 0.3724)]).into();
/// assert!(shown.html().contains("<td>0.37</td>"));
/// ```
pub fn table(header: impl IntoIterator<Item = impl ToString>) -> TextTable {
    TextTable {
        header: header.into_iter().map(|name| name.to_string()).collect(),
        rows: Vec::new(),
    }
}

impl TextTable {
    /// Adds a row, with one cell for each column.
    pub fn row(mut self, cells: impl IntoIterator<Item = impl ToString>) -> Self {
        let cells = cells.into_iter().map(|cell| cell.to_string());
        self.rows.push(cells.collect());
        self
    }

    fn to_show(&self) -> Show {
        let columns = self.header.len();
        if let Some(row) = self.rows.iter().find(|row| row.len() != columns) {
            let message = format!(
                "the table has {columns} columns, but a row has {}",
                row.len()
            );
            return Show::problem(&message);
        }
        let line = |tag: &str, cells: &[String]| {
            // A header cell with no text would be announced as a column with no name.
            let tagged = |cell: &String| match cell.as_str() {
                "" => "<td></td>".into(),
                _ => format!("<{tag}>{}</{tag}>", plain(cell)),
            };
            format!("<tr>{}</tr>", cells.iter().map(tagged).collect::<String>())
        };
        let body: String = self.rows.iter().map(|row| line("td", row)).collect();
        let html = format!(
            r#"<table class="course-table" style="margin: 10px 0"><thead>{}</thead><tbody>{body}</tbody></table>"#,
            line("th", &self.header)
        );
        let lines = std::iter::once(&self.header).chain(&self.rows);
        let text: Vec<_> = lines.map(|cells| cells.join(" | ")).collect();
        Show::new(html, &text.join("\n"))
    }
}
