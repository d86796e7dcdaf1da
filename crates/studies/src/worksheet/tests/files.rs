//! What is written, and what is left alone.

use crate::worksheet::{page, problems, typeset, write};
use anyhow::Result;
use std::fs;

#[test]
fn only_the_key_has_answers_and_neither_page_loads_anything() -> Result<()> {
    let problems = problems(987_654)?;
    let (sheet, key) = (page::sheet(&problems), page::key(987_654, &problems));
    for part in problems.iter().flat_map(|problem| &problem.parts) {
        let question = typeset::html(&part.question);
        assert!(sheet.contains(&question) && key.contains(&question));
        assert!(
            !part.working.is_empty() && !part.answers.is_empty(),
            "{question}"
        );
        for step in part.working.iter().map(|step| typeset::html(step)) {
            assert!(key.contains(&step) && !sheet.contains(&step), "{step}");
        }
    }
    for secret in ["class=\"answer\"", "987654"] {
        assert!(key.contains(secret) && !sheet.contains(secret), "{secret}");
    }
    for stray in [
        "src=", "href=", "url(", "@import", "<script", "$", "^", "_", "[[",
    ] {
        assert!(!sheet.contains(stray) && !key.contains(stray), "{stray}");
    }
    Ok(())
}

#[test]
fn an_edited_file_is_never_replaced() -> Result<()> {
    let folder = std::env::temp_dir().join(format!("worksheet-test-{}", std::process::id()));
    let [sheet, key] = write(1, &folder)?;
    assert_eq!(write(1, &folder)?, [sheet.clone(), key.clone()]);
    assert_ne!(fs::read(&write(2, &folder)?[0])?, fs::read(&sheet)?);

    fs::write(&key, "mine")?;
    fs::remove_file(&sheet)?;
    let message = write(1, &folder).unwrap_err().to_string();
    assert!(
        message.contains("worksheet-1-key.html is there already"),
        "{message}"
    );
    assert_eq!(fs::read_to_string(&key)?, "mine");
    assert!(!sheet.exists());
    assert!(
        write(1, &key)
            .unwrap_err()
            .to_string()
            .contains("choose another --out")
    );
    Ok(fs::remove_dir_all(folder)?)
}
