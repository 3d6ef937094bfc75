//! Tests of `psr` as a user runs it.

mod analysis;
mod experiments;
mod files;
mod grading;
mod layouts;
#[cfg(unix)]
mod shell;
mod studies;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

const PSR: &str = env!("CARGO_BIN_EXE_psr");

fn in_project(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn fixture(name: &str) -> String {
    in_project("tests/fixtures").join(name).to_str().unwrap().into()
}

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn file(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}

/// The rows without `learn_seconds`, which alone may differ between runs.
fn untimed(table: &str) -> Vec<&str> {
    table.lines().map(|line| line.rsplit_once(',').unwrap().0).collect()
}

fn output(arguments: &[&str]) -> Output {
    Command::new(PSR).args(arguments).output().unwrap()
}

/// What a command that succeeds prints.
fn psr(arguments: &[&str]) -> String {
    let Output { status, stdout, stderr } = output(arguments);
    assert!(status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// The message of a command that is refused.
fn refusal(arguments: &[&str]) -> String {
    let Output { status, stdout, stderr } = output(arguments);
    assert!(matches!(status.code(), Some(1 | 2)) && stdout.is_empty(), "{arguments:?} ended with {status}");
    String::from_utf8(stderr).unwrap()
}

/// The cells of one column of a table whose cells need no quotes.
fn column<'table>(table: &'table str, name: &str) -> Vec<&'table str> {
    let place = table.lines().next().unwrap().split(',').position(|heading| heading == name).unwrap();
    table.lines().skip(1).map(|line| line.split(',').nth(place).unwrap()).collect()
}
