//! Each claim of each lesson, against the numbers of its experiment.

mod exercises;
mod reader;
mod texts;
mod vocabulary;
