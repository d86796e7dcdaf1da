//! `./course worksheet`: paper problems and their worked answers.

use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;

/// Writes a printable sheet of problems for pencil and paper, and a separate key with the working.
#[derive(Parser)]
#[command(bin_name = "./course worksheet")]
struct Arguments {
    /// A whole number, 0 or more, that chooses the numbers; the same seed gives the same sheet
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: u64,
    /// The folder for the two HTML files
    #[arg(long, value_name = "DIR", default_value = "worksheets")]
    out: PathBuf,
}

fn main() -> ExitCode {
    let Arguments { seed, out } = Arguments::parse();
    match studies::worksheet::write(seed, &out) {
        Ok([sheet, key]) => {
            println!("Problems: {}\nKey:      {}", sheet.display(), key.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("course: {error:#}");
            ExitCode::FAILURE
        }
    }
}
