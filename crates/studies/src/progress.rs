//! A line on the terminal that says what a long run is doing.

use std::io::{Error, ErrorKind, IsTerminal, stderr};

/// Replaces the line with `text`; an empty text clears it. Output sent to a file gets none of this.
pub fn report(text: &str) {
    if stderr().is_terminal() {
        eprint!("\r\x1b[K{text}");
    }
}

/// Clears the line, and forgives a reader such as `head` that stopped listening.
pub fn finish(outcome: anyhow::Result<()>) -> anyhow::Result<()> {
    report("");
    outcome.or_else(|error| match error.downcast_ref::<Error>() {
        Some(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })
}
