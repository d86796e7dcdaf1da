//! Sets mathematics in plain HTML, which prints alike everywhere and needs no script or font.
//!
//! The notation is what exact numbers print as. Between dollar signs, `3√2/4` is a fraction,
//! `[[1, 2], [3, 4]]` a matrix, `x_1` and `x^(-1)` have scripts, and letters are italic.
//! `~` is K with a tilde.

const UPRIGHT_WORDS: [&str; 7] = ["min", "exp", "cos", "sin", "ln", "MMD", "Var"];

pub fn html(text: &str) -> String {
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    let mut html = String::new();
    for (index, piece) in text.split('$').enumerate() {
        if index % 2 == 0 {
            html += piece;
        } else {
            // A line may break inside a chain of equations, and in no other formula.
            let sides = Vec::from_iter(piece.split(" = ").map(formula));
            let sides = match sides.len() {
                ..=2 => sides.join(" = "),
                _ => sides.join(" =</span> <span class=\"math\">"),
            };
            html += &format!("<span class=\"math\">{sides}</span>");
        }
    }
    html
}

fn formula(mut rest: &str) -> String {
    let mut html = String::new();
    while let Some(first) = rest.chars().next() {
        let (piece, after) = matrix(rest)
            .or_else(|| script(rest))
            .or_else(|| number(rest))
            .or_else(|| word(rest))
            .unwrap_or_else(|| (symbol(first), &rest[first.len_utf8()..]));
        html += &piece;
        rest = after;
    }
    html
}

/// The HTML for the start of a formula, and the text that remains.
type Piece<'a> = Option<(String, &'a str)>;

fn matrix(text: &str) -> Piece<'_> {
    let (body, rest) = text.strip_prefix("[[")?.split_once("]]")?;
    let rows: Vec<&str> = body.split("], [").collect();
    let columns = rows[0].split(", ").count();
    let cells = rows.iter().flat_map(|row| row.split(", "));
    let cells = String::from_iter(cells.map(|cell| format!("<span>{}</span>", formula(cell))));
    Some((
        format!("<span class=\"matrix\" style=\"--columns:{columns}\">{cells}</span>"),
        rest,
    ))
}

fn script(text: &str) -> Piece<'_> {
    let tag = if text.starts_with('_') { "sub" } else { "sup" };
    let text = text.strip_prefix(['_', '^'])?;
    let (inside, rest) = match text.strip_prefix('(') {
        Some(group) => group.split_once(')')?,
        None => text.split_at(text.chars().next()?.len_utf8()),
    };
    let inside = if inside == "T" {
        inside.into()
    } else {
        formula(inside)
    };
    Some((format!("<{tag}>{inside}</{tag}>"), rest))
}

fn number(text: &str) -> Piece<'_> {
    let end = |text: &str| {
        text.find(|c: char| !c.is_ascii_digit() && c != '√')
            .unwrap_or(text.len())
    };
    let (above, rest) = text.split_at(Some(end(text)).filter(|&end| end > 0)?);
    let above = match above.split_once('√') {
        Some((outside, inside)) => format!("{outside}√<span class=\"root\">{inside}</span>"),
        None => above.into(),
    };
    let Some(rest) = rest.strip_prefix('/').filter(|rest| end(rest) > 0) else {
        return Some((above, rest));
    };
    let (below, rest) = rest.split_at(end(rest));
    // The hidden stroke is for screen readers and for copying.
    let parts = format!("<span>{above}</span><span class=\"stroke\">/</span><span>{below}</span>");
    Some((format!("<span class=\"fraction\">{parts}</span>"), rest))
}

fn word(text: &str) -> Piece<'_> {
    UPRIGHT_WORDS
        .iter()
        .find_map(|word| Some((word.to_string(), text.strip_prefix(word)?)))
        .or_else(|| {
            let (entity, rest) = text.strip_prefix('&')?.split_once(';')?;
            Some((format!("&{entity};"), rest))
        })
}

fn symbol(c: char) -> String {
    match c {
        '-' => "−".into(),
        '~' => "<i class=\"tilde\">K</i>".into(),
        'a'..='z' | 'A'..='Z' | 'α'..='ω' => format!("<i>{c}</i>"),
        _ => c.into(),
    }
}
