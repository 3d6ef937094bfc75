//! One question, read from the lines of its block.

use super::blocks::{self, Entry};
use super::world::{COUNTS, Condition};
use super::{LearnerTask, QuestionMistake, Refusal, fingerprint, number, tidied};
use crate::Measure;
use psr_formats::{link, quoted};
use serde::Serialize;

const SHARED_KEYS: [&str; 6] = ["id", "kind", "ask", "points", "hint", "assignment"];
const KINDS: [(&str, &[&str]); 5] = [
    ("number", &["answer", "within", "check", "explain"]),
    ("choice", &["option", "correct", "several", "check", "explain"]),
    ("text", &["answer"]),
    ("world", &[COUNTS[0], COUNTS[1], COUNTS[2], COUNTS[3], COUNTS[4], "explain"]),
    (
        "learner",
        &["experiment", "at most", "measure", "learners", "starter", "seconds", "marking seed", "explain"],
    ),
];
/// In a students' copy: the packed lines that the page needs for checking, or [`NOTHING`].
const SEALED: &str = "sealed";
const NOTHING: &str = "nothing";
/// Stands in a students' copy for a badly written question.
pub const LEFT_OUT: &str = "left out\n";
const LONGEST_ID: usize = 40;
/// Without `within`, an answer that is no whole number may be off by this share of itself.
const USUAL_TOLERANCE: f64 = 0.01;

/// What a question asks for. It holds no answer.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase", tag = "kind")]
pub enum AnswerForm {
    /// A number.
    Number {
        /// How near it must be, as the author wrote it.
        within: Option<String>,
    },
    /// A choice.
    Choice {
        /// In Markdown. An answer names options by their words, so their order may change.
        options: Vec<String>,
        /// Whether more than one may be chosen.
        several: bool,
    },
    /// Words, for the teacher to read.
    Text {
        /// What the teacher looks for. A students' copy does not have it.
        guide: Option<String>,
    },
    /// A `.POMDP` world.
    World {
        /// What it must meet, in words.
        conditions: Vec<String>,
    },
    /// A learner that reaches a score.
    Learner {
        /// Which score, and on what.
        task: LearnerTask,
    },
}

/// What an answer is held against.
#[derive(Clone, Debug)]
pub(super) enum Key {
    Number {
        answer: f64,
        tolerance: f64,
        /// The author wrote the answer with a % sign.
        is_percentage: bool,
    },
    Options(Vec<String>),
    Conditions(Vec<Condition>),
    /// The form says all, or this copy does not hold the answer.
    None,
}

/// A question that is well written.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HomeworkQuestion {
    /// Ties answers to it, wherever it moves in the lesson.
    pub id: String,
    /// Its place among the lesson's questions, from 1.
    pub number: usize,
    /// In Markdown.
    pub ask: String,
    /// In Markdown.
    pub hint: Option<String>,
    /// What a right answer earns.
    pub points: f64,
    /// What it asks for.
    pub form: AnswerForm,
    /// Whether the page tells a student if an answer is right.
    pub is_checked: bool,
    /// The lines of its block, from which [`HomeworkQuestion::read`] makes it again.
    pub source: String,
    /// Changes when its block does.
    pub fingerprint: String,
    #[serde(skip)]
    pub(super) key: Key,
    #[serde(skip)]
    pub(super) explanation: Option<String>,
    #[serde(skip)]
    pub(super) assignment: Option<String>,
}

type Read<Value> = Result<Value, QuestionMistake>;

impl Entry {
    fn blame(&self, Refusal(message): Refusal) -> QuestionMistake {
        QuestionMistake::at(self.line, message)
    }

    fn refusal(&self, allowed: &str) -> QuestionMistake {
        self.blame(Refusal(format!("{} cannot be {}. It takes {allowed}.", self.key, quoted(&self.value))))
    }

    fn number(&self) -> Read<f64> {
        number::read(&self.value).map_err(|why| self.blame(why))
    }

    fn number_in(&self, [least, most]: [f64; 2]) -> Read<f64> {
        let number = Some(self.number()?).filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| self.refusal(&format!("a number from {least} to {most}")))
    }

    /// The place of its value among some words.
    fn one_of(&self, words: &[&str]) -> Read<usize> {
        let place = words.iter().position(|word| word.eq_ignore_ascii_case(&self.value));
        place.ok_or_else(|| self.refusal(&format!("one of: {}", words.join(", "))))
    }
}

struct Lines {
    entries: Vec<Entry>,
    /// It is a students' copy, which need not hold the answer.
    is_sealed: bool,
}

impl Lines {
    fn new(body: &str) -> Read<Self> {
        let mut entries = blocks::entries(body);
        let sealed = entries.iter().position(|entry| entry.key == SEALED).map(|place| entries.remove(place));
        if let Some(entry) = sealed.as_ref().filter(|entry| entry.value != NOTHING) {
            let secrets = link::unpack(&entry.value).map_err(|why| entry.blame(why.into()))?;
            entries.extend(blocks::entries(&secrets));
        }
        Ok(Self { entries, is_sealed: sealed.is_some() })
    }

    fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    fn text(&self, key: &str) -> Option<String> {
        self.get(key).map(|entry| entry.value.clone())
    }

    fn need(&self, key: &str, example: &str) -> Read<&Entry> {
        let lack = || QuestionMistake::at(0, format!("It needs a line such as “{key}: {example}”."));
        self.get(key).ok_or_else(lack)
    }

    /// Whether the key has the second of two words. The first is its default.
    fn is(&self, key: &str, words: [&str; 2]) -> Read<bool> {
        self.get(key).map_or(Ok(false), |entry| Ok(entry.one_of(&words)? == 1))
    }

    fn check_keys(&self, (kind, own_keys): (&str, &[&str])) -> Read<()> {
        let allowed = [&SHARED_KEYS, own_keys].concat();
        for (place, entry @ Entry { key, value, .. }) in self.entries.iter().enumerate() {
            let may_repeat = ["option", "correct"].contains(&key.as_str());
            let message = if key.is_empty() {
                format!(
                    "{} has no key. Write “key: value”, or indent it to continue the line above.",
                    quoted(value)
                )
            } else if !allowed.contains(&key.as_str()) {
                format!("{} is no key of a {kind} question. Those are: {}.", quoted(key), allowed.join(", "))
            } else if value.is_empty() {
                format!("{key} has nothing after its colon.")
            } else if !may_repeat && self.entries[..place].iter().any(|other| other.key == *key) {
                format!("{key} is given twice.")
            } else {
                continue;
            };
            return Err(entry.blame(Refusal(message)));
        }
        Ok(())
    }

    fn number(&self) -> Read<(AnswerForm, Key)> {
        let form = AnswerForm::Number { within: self.text("within") };
        if self.is_sealed && self.get("answer").is_none() {
            return Ok((form, Key::None));
        }
        let written = self.need("answer", "0.75")?;
        let (answer, is_percentage) = (written.number()?, number::is_percentage(&written.value));
        let tolerance = match self.get("within") {
            Some(entry) if entry.number()? < 0.0 => return Err(entry.refusal("a number from 0 up")),
            Some(entry) if number::is_percentage(&entry.value) => entry.number()? * answer.abs(),
            Some(entry) => entry.number()?,
            None if answer.fract() == 0.0 => 0.0,
            None => USUAL_TOLERANCE * answer.abs(),
        };
        Ok((form, Key::Number { answer, tolerance, is_percentage }))
    }

    fn choice(&self) -> Read<(AnswerForm, Key)> {
        const MOST_OPTIONS: usize = 30;
        let (mut options, mut correct) = (Vec::new(), Vec::new());
        for entry in self.entries.iter().filter(|entry| ["option", "correct"].contains(&entry.key.as_str())) {
            let words = tidied(&entry.value);
            if entry.key == "correct" {
                correct.push(words.clone());
            }
            match options.contains(&words) {
                // A students' copy lists every option, and its sealed lines name the correct ones again.
                true if self.is_sealed => {}
                true => return Err(entry.blame(Refusal(format!("{} is listed twice.", quoted(&words))))),
                false => options.push(words),
            }
            if options.len() > MOST_OPTIONS {
                return Err(entry.blame(Refusal(format!("It can have at most {MOST_OPTIONS} options."))));
            }
        }
        if options.len() < 2 || (correct.is_empty() && !self.is_sealed) {
            let message = "It needs at least two options: “correct: …” for each right one, and “option: …” for the others.";
            return Err(QuestionMistake::at(0, message));
        }
        let several = self.is("several", ["no", "yes"])? || correct.len() > 1;
        Ok((
            AnswerForm::Choice { options, several },
            if correct.is_empty() { Key::None } else { Key::Options(correct) },
        ))
    }

    fn world(&self) -> Read<(AnswerForm, Key)> {
        let mut conditions = Vec::new();
        for entry in &self.entries {
            if let Some(count) = COUNTS.iter().position(|name| *name == entry.key) {
                conditions.push(Condition::read(count, &entry.value).map_err(|why| entry.blame(why))?);
            }
        }
        if conditions.is_empty() {
            self.need("dimension", "at least 3")?;
        }
        let words = conditions.iter().map(|condition| condition.words.clone()).collect();
        Ok((AnswerForm::World { conditions: words }, Key::Conditions(conditions)))
    }

    fn learner(&self) -> Read<(AnswerForm, Key)> {
        const MEASURES: [Measure; 2] = [Measure::OfflineMse, Measure::Bits];
        let experiment = self.need("experiment", "#domain=tiger&steps=5000")?;
        let mut task = LearnerTask::on(&experiment.value).map_err(|why| experiment.blame(why))?;
        task.at_most = self.need("at most", "0.001")?.number_in([0.0, 100.0])?;
        task.starter = self.text("starter");
        for entry in &self.entries {
            match entry.key.as_str() {
                "measure" => task.measure = MEASURES[entry.one_of(&MEASURES.map(Measure::column))?],
                "learners" => task.allow(&entry.value).map_err(|why| entry.blame(why))?,
                "seconds" => task.seconds = entry.number_in([0.1, 60.0])?,
                "marking seed" => {
                    let seed =
                        entry.value.parse().map_err(|_| entry.refusal("a whole number, as a seed does"));
                    task.marking_seed = Some(seed?);
                }
                _ => {}
            }
        }
        Ok((AnswerForm::Learner { task }, Key::None))
    }
}

impl HomeworkQuestion {
    /// From what lies between the fences of its block.
    pub fn read(body: &str) -> Result<Self, QuestionMistake> {
        if body == LEFT_OUT {
            return Err(QuestionMistake::at(0, "It was left out of this copy. Tell your teacher."));
        }
        let lines = Lines::new(body)?;
        let kind = KINDS[lines.need("kind", "number")?.one_of(&KINDS.map(|(kind, _)| kind))?];
        lines.check_keys(kind)?;
        let id = lines.need("id", "first-listen")?;
        if id.value.chars().count() > LONGEST_ID || id.value.contains(char::is_whitespace) {
            return Err(id.refusal(&format!("one word of up to {LONGEST_ID} characters")));
        }
        let ask = lines.need("ask", "How likely is it?")?.value.clone();
        let (form, key) = match kind.0 {
            "number" => lines.number()?,
            "choice" => lines.choice()?,
            "world" => lines.world()?,
            "learner" => lines.learner()?,
            _ => (AnswerForm::Text { guide: lines.text("answer") }, Key::None),
        };
        Ok(Self {
            id: id.value.clone(),
            number: 1,
            ask,
            hint: lines.text("hint"),
            points: lines.get("points").map_or(Ok(1.0), |entry| entry.number_in([0.0, 1000.0]))?,
            form,
            is_checked: kind.0 != "text" && !lines.is("check", ["now", "later"])?,
            source: body.into(),
            fingerprint: fingerprint(body),
            key,
            explanation: lines.text("explain"),
            assignment: lines.text("assignment"),
        })
    }

    /// Its block's lines in a students' copy.
    pub(super) fn for_students(&self) -> String {
        let (mut open, mut secrets) = (String::new(), String::new());
        for Entry { key, value, .. } in blocks::entries(&self.source) {
            match key.as_str() {
                SEALED if value == NOTHING => {}
                // An author may have added an answer to a students' copy, so that is sealed again too.
                SEALED => secrets.push_str(&link::unpack(&value).unwrap_or_default()),
                "answer" | "explain" | "correct" => secrets.push_str(&blocks::written(&key, &value)),
                "marking seed" | "several" => {}
                _ => open.push_str(&blocks::written(&key, &value)),
            }
            if key == "correct" {
                open.push_str(&blocks::written("option", &value));
            }
        }
        if matches!(self.form, AnswerForm::Choice { several: true, .. }) {
            open.push_str("several: yes\n");
        }
        let is_needed = self.is_checked && !secrets.is_empty();
        open + &blocks::written(SEALED, &if is_needed { link::pack(&secrets) } else { NOTHING.into() })
    }
}
