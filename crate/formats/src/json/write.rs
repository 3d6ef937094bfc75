use super::{VERSION, format_name};
use crate::file::FileKind;
use serde::Serialize;
use serde_json::ser::Formatter;
use std::io::{self, Write};

#[derive(Serialize)]
struct Envelope<Content> {
    format: String,
    version: u32,
    #[serde(flatten)]
    content: Content,
}

/// Puts each of the file's fields on a line of its own, and all else without spaces.
#[derive(Default)]
struct FieldPerLine {
    /// An object in a list, which in a model is an operator, gets a line too.
    lists_objects: bool,
    /// How many objects are open.
    depth: usize,
    in_list: bool,
    has_listed: bool,
}

impl Formatter for FieldPerLine {
    fn begin_object<Out: Write + ?Sized>(&mut self, out: &mut Out) -> io::Result<()> {
        let is_listed = self.lists_objects && self.depth == 1 && self.in_list;
        self.has_listed |= is_listed;
        self.depth += 1;
        out.write_all(if is_listed { b"\n    {" } else { b"{" })
    }

    fn end_object<Out: Write + ?Sized>(&mut self, out: &mut Out) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(if self.depth == 0 { b"\n}\n" } else { b"}" })
    }

    fn begin_object_key<Out: Write + ?Sized>(&mut self, out: &mut Out, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b"," })?;
        out.write_all(if self.depth == 1 { b"\n  " } else { b"" })
    }

    fn begin_object_value<Out: Write + ?Sized>(&mut self, out: &mut Out) -> io::Result<()> {
        out.write_all(if self.depth == 1 { b": " } else { b":" })
    }

    fn begin_array<Out: Write + ?Sized>(&mut self, out: &mut Out) -> io::Result<()> {
        self.in_list |= self.depth == 1;
        out.write_all(b"[")
    }

    fn end_array<Out: Write + ?Sized>(&mut self, out: &mut Out) -> io::Result<()> {
        if self.depth == 1 {
            self.in_list = false;
            if std::mem::take(&mut self.has_listed) {
                out.write_all(b"\n  ")?;
            }
        }
        out.write_all(b"]")
    }
}

/// Memory that takes only so many bytes.
struct CappedBytes {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for CappedBytes {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.write_all(more).and(Ok(more.len()))
    }

    #[inline]
    fn write_all(&mut self, more: &[u8]) -> io::Result<()> {
        if more.len() > self.most - self.bytes.len() {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write_all(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A file of this kind. It stops with `None` at the `most` bytes, since a longer text may not fit in memory.
pub fn write(kind: FileKind, content: &impl Serialize, most: usize) -> Option<String> {
    let mut out = CappedBytes { bytes: Vec::new(), most };
    let layout = FieldPerLine { lists_objects: kind == FileKind::Model, ..FieldPerLine::default() };
    let file = Envelope { format: format_name(kind), version: VERSION, content };
    match file.serialize(&mut serde_json::Serializer::with_formatter(&mut out, layout)) {
        Err(why) if why.is_io() => return None,
        outcome => outcome.expect("every map has text for keys"),
    }
    Some(String::from_utf8(out.bytes).expect("JSON is text"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_field_and_an_operator_each_get_a_line_and_the_limit_is_exact() {
        let content =
            json!({ "a": [[1], [2]], "b": { "c": [{ "d": 1 }] }, "e": [{ "f": [[0]] }, { "f": [] }] });
        let expected = r#"{
  "format": "psr-playground-model",
  "version": 2,
  "a": [[1],[2]],
  "b": {"c":[{"d":1}]},
  "e": [
    {"f":[[0]]},
    {"f":[]}
  ]
}
"#;
        assert_eq!(write(FileKind::Model, &content, expected.len()).unwrap(), expected);
        assert_eq!(write(FileKind::Model, &content, expected.len() - 1), None);
    }
}
