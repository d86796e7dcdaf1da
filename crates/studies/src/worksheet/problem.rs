//! A problem: its statement, its parts, and each part's working and answers.
//!
//! Text is in the notation of [`super::typeset`], with mathematics between dollar signs.

use kernel_methods::{Exact, ExactMatrix, exact_vector};
use std::fmt;

pub struct Problem {
    pub lesson: u8,
    pub title: &'static str,
    pub statement: String,
    pub parts: Vec<Part>,
    /// The statement's numbers, from which the tests solve the problem another way.
    #[cfg_attr(not(test), expect(dead_code))]
    pub given: Vec<Value>,
}

pub struct Part {
    pub question: String,
    pub working: Vec<String>,
    pub answers: Vec<Value>,
}

/// A named number, vector or matrix.
pub struct Value {
    pub name: &'static str,
    pub entries: ExactMatrix,
}

impl Value {
    pub fn matrix(name: &'static str, entries: &ExactMatrix) -> Self {
        Self {
            name,
            entries: entries.clone(),
        }
    }

    pub fn number(name: &'static str, number: &Exact) -> Self {
        Self::matrix(name, &exact_vector([number]))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.entries.entries() {
            [number] => write!(f, "${} = {number}$", self.name),
            _ => write!(f, "${} = {}$", self.name, self.entries),
        }
    }
}

impl Problem {
    pub fn new(lesson: u8, title: &'static str, statement: String, given: Vec<Value>) -> Self {
        Self {
            lesson,
            title,
            statement,
            parts: Vec::new(),
            given,
        }
    }

    /// Adds a part.
    pub fn ask(
        mut self,
        question: impl Into<String>,
        working: impl Into<Vec<String>>,
        answers: impl Into<Vec<Value>>,
    ) -> Self {
        let (question, working, answers) = (question.into(), working.into(), answers.into());
        self.parts.push(Part {
            question,
            working,
            answers,
        });
        self
    }

    /// The largest integer written anywhere in the problem or its key.
    pub fn largest_number(&self) -> u64 {
        let mut text = vec![self.statement.clone()];
        for part in &self.parts {
            text.push(part.question.clone());
            text.extend(part.working.iter().cloned());
            text.extend(part.answers.iter().map(Value::to_string));
        }
        let runs = text
            .iter()
            .flat_map(|line| line.split(|c: char| !c.is_ascii_digit()));
        let numbers = runs
            .filter(|run| !run.is_empty())
            .map(|run| run.parse().unwrap_or(u64::MAX));
        numbers.max().unwrap_or(0)
    }
}
