//! Finds the `question` blocks of a lesson, and splits each into its `key: value` lines.

use super::tidied;

/// A part of a lesson's Markdown.
pub enum Part<'text> {
    /// A line that is none of the others.
    Line(&'text str),
    /// A line of an HTML comment.
    Comment(&'text str),
    Question(Block),
}

pub struct Block {
    /// Of the opening fence, counted from 1.
    pub line: usize,
    /// What lies between the fences.
    pub body: String,
    pub is_closed: bool,
}

/// A key with its value. A line that has no key gets an empty one.
pub struct Entry {
    /// Counted from the block's opening fence.
    pub line: usize,
    pub key: String,
    pub value: String,
}

/// What stands before a fence in a list or a quote, the fence, and the word after it.
fn fence(line: &str) -> Option<[&str; 3]> {
    let rest = line.trim_start_matches(|mark: char| {
        mark.is_whitespace() || mark.is_ascii_digit() || ">-*+.)".contains(mark)
    });
    let mark = rest.chars().next().filter(|mark| "`~".contains(*mark))?;
    let word = rest.trim_start_matches(mark);
    let marks = &rest[..rest.len() - word.len()];
    (marks.len() >= 3 && !word.contains('`')).then(|| [&line[..line.len() - rest.len()], marks, word.trim()])
}

/// `text` has `\n` between its lines.
pub fn parts(text: &str) -> Vec<Part<'_>> {
    let (mut parts, mut lines) = (Vec::new(), text.lines().zip(1..));
    let mut in_comment = false;
    while let Some((line, number)) = lines.next() {
        if in_comment || line.trim_start().starts_with("<!--") {
            let after = line.split_once("-->").map(|(_, after)| after);
            in_comment = after.is_none();
            parts.push(Part::Comment(&line[..line.len() - after.map_or(0, str::len)]));
            parts.extend(after.filter(|after| !after.trim().is_empty()).map(Part::Line));
            continue;
        }
        let Some([margin, marks, word]) = fence(line) else {
            parts.push(Part::Line(line));
            continue;
        };
        let (mut inside, mut closing) = (Vec::new(), None);
        for (line, _) in lines.by_ref() {
            if fence(line).is_some_and(|[_, other, word]| other.starts_with(marks) && word.is_empty()) {
                closing = Some(line);
                break;
            }
            inside.push(line);
        }
        if word.eq_ignore_ascii_case("question") {
            let unquoted = |line: &str| {
                let marks = margin.matches('>');
                let rest = marks.fold(line, |rest, _| rest.trim_start().strip_prefix('>').unwrap_or(rest));
                format!("{}\n", rest.trim_end())
            };
            let body = inside.into_iter().map(unquoted).collect();
            parts.push(Part::Question(Block { line: number, body, is_closed: closing.is_some() }));
        } else {
            parts.extend([line].into_iter().chain(inside).chain(closing).map(Part::Line));
        }
    }
    parts
}

fn indent(line: &str) -> usize {
    line.chars().take_while(|letter| letter.is_whitespace()).count()
}

/// A line that is indented further than the first key continues the value above it.
pub fn entries(body: &str) -> Vec<Entry> {
    let mut entries = Vec::<Entry>::new();
    let (mut margin, mut inner_margin, mut last_line) = (None, None, 0);
    for (text, line) in body.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()) {
        let continues = indent(text) > *margin.get_or_insert(indent(text));
        match entries.last_mut().filter(|_| continues) {
            Some(Entry { value, .. }) => {
                let dropped = indent(text).min(*inner_margin.get_or_insert(indent(text)));
                if !value.is_empty() {
                    value.push_str(&"\n".repeat(line - last_line));
                }
                value.extend(text.chars().skip(dropped));
            }
            None => {
                let (key, value) = text.split_once(':').unwrap_or(("", text));
                let key = tidied(&key.to_lowercase().replace(['-', '_'], " "));
                entries.push(Entry { line, key, value: value.trim().into() });
                inner_margin = None;
            }
        }
        last_line = line;
    }
    entries
}

/// The lines from which [`entries`] reads this key and value.
pub fn written(key: &str, value: &str) -> String {
    if value.contains('\n') {
        value.lines().fold(format!("{key}:\n"), |text, line| text + format!("  {line}").trim_end() + "\n")
    } else {
        format!("{key}: {value}\n")
    }
}

/// A block with this body, in fences that are longer than any run of backticks in it.
pub fn fenced(body: &str) -> String {
    let longest = body.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let marks = "`".repeat(3.max(longest + 1));
    format!("{marks}question\n{body}{marks}\n")
}
