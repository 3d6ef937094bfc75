//! Any tidy log, written out in each layout, is read back the same.

use crate::{brief, reading, seeded};
use proptest::prelude::*;
use psr::Dataset;
use psr::numeric::Rng;
use serde_json::{Value, json};

/// An empty observation is missing.
type Episode = Vec<(String, String)>;
type Rows = Vec<Vec<String>>;

fn tidy_logs() -> impl Strategy<Value = Vec<Episode>> {
    let labels = || prop::collection::vec("[b-mé0-9][b-mé0-9_']{0,4}", 1..5);
    let picks = prop::collection::vec(
        prop::collection::vec((0..4usize, 0..4usize, prop::bool::weighted(0.1)), 2..12),
        2..7,
    );
    (labels(), labels(), picks).prop_map(|(actions, observations, picks)| {
        let episode = |picks: Vec<(usize, usize, bool)>| {
            let last = picks.len() - 1;
            let step = |(time, (action, observation, is_missing)): (usize, (usize, usize, bool))| {
                let seen = if is_missing && time < last {
                    ""
                } else {
                    &observations[observation % observations.len()]
                };
                (actions[action % actions.len()].clone(), seen.to_owned())
            };
            picks.into_iter().enumerate().map(step).collect()
        };
        picks.into_iter().map(episode).collect()
    })
}

fn expected(log: &[Episode], has_actions: bool) -> String {
    let step = |(action, seen): &(String, String)| {
        let seen = if seen.is_empty() { "?" } else { seen };
        if has_actions { format!("{action}:{seen}") } else { seen.into() }
    };
    log.iter()
        .map(|episode| episode.iter().map(step).collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join(" | ")
}

/// A time that grows with `index`, in one of several spellings.
fn time(spelling: usize, index: usize) -> String {
    // The first day is past the 12th, so that a date shows which field is the month.
    let (month, day, hour) = (1 + (index / 3 + 12) / 28, 1 + (index / 3 + 12) % 28, index % 3 * 8);
    match spelling {
        0 => index.to_string(),
        1 => (index as f64 / 8.0 - 1.0).to_string(),
        2 => format!("2024-{month:02}-{day:02}T{hour:02}:00:00Z"),
        3 => format!("{day}.{month}.2024 {hour}:30"),
        _ => format!("{month}/{day}/24 {}:00 {}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" }),
    }
}

struct Writer<'log> {
    log: &'log [Episode],
    rng: Rng,
}

impl Writer<'_> {
    /// A row for each step, from its episode, its place there, its action and its observation.
    fn rows(&self, row: impl Fn(usize, usize, &str, &str) -> Vec<String>) -> Rows {
        let steps = self
            .log
            .iter()
            .enumerate()
            .flat_map(|(episode, steps)| (0..steps.len()).map(move |step| (episode, step)));
        steps
            .map(|(episode, step)| row(episode, step, &self.log[episode][step].0, &self.log[episode][step].1))
            .collect()
    }

    /// With a random separator and line ending.
    fn table(&mut self, header: &str, rows: Rows) -> String {
        let ending = [csv::Terminator::CRLF, csv::Terminator::Any(b'\n')][self.rng.below(2)];
        let mut writer = csv::WriterBuilder::new()
            .delimiter(b",;\t|"[self.rng.below(4)])
            .terminator(ending)
            .from_writer(Vec::new());
        let header = (!header.is_empty()).then(|| header.split(' ').map(String::from).collect());
        header.into_iter().chain(rows).for_each(|row: Vec<String>| writer.write_record(row).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    }

    fn shuffled(&mut self, mut rows: Rows) -> Rows {
        (1..rows.len()).for_each(|row| rows.swap(row, self.rng.below(row + 1)));
        rows
    }

    /// Each text, with the choices that read it.
    fn with_actions(&mut self) -> Vec<(String, Value)> {
        macro_rules! cells { ($($cell:expr),+) => { vec![$($cell.to_string()),+] } }
        let (log, spelling) = (self.log, self.rng.below(5));
        let timed = self.rows(|episode, step, action, seen| {
            cells![seen, time(spelling, step * log.len() + episode), episode, action]
        });
        let by_time = json!({"time": "when", "episode": "who", "action": "did", "observation": "saw"});
        let mut interleaved = self.rows(|episode, step, action, seen| cells![step, episode, action, seen]);
        interleaved.sort_by_key(|row| row[0].parse::<usize>().unwrap());
        let is_last = |episode: usize, step| step + 1 == log[episode].len();
        let tables = [
            ("saw when who did", self.shuffled(timed.clone()), by_time.clone()),
            ("saw when who did", timed.into_iter().rev().collect::<Rows>(), by_time),
            ("trial episode action observation", interleaved.clone(), json!({"returning": "gather"})),
            ("trial episode action observation", self.shuffled(interleaved), json!({"time": "trial"})),
            (
                "a b action observation",
                self.rows(|episode, _, action, seen| cells![episode / 2, episode % 2, action, seen]),
                json!({"episode": "a,b"}),
            ),
            (
                "action observation over",
                self.rows(|episode, step, action, seen| cells![action, seen, is_last(episode, step)]),
                json!({"done": "over"}),
            ),
            (
                "n action observation",
                self.rows(|_, step, action, seen| cells![step, action, seen]),
                json!({"restart": "n"}),
            ),
            (
                "episode action observation",
                self.rows(|episode, step, action, seen| {
                    cells![if step == 0 { episode.to_string() } else { String::new() }, action, seen]
                }),
                json!({}),
            ),
            (
                "episode action observation",
                self.rows(|episode, _, action, seen| {
                    cells![episode, action, if seen.is_empty() { "NaN" } else { seen }]
                }),
                json!({"missing": ["NA"]}),
            ),
            (
                "",
                self.rows(|episode, _, action, seen| cells![episode, action, seen]),
                json!({"header": false, "episode": "1", "action": "2", "observation": "3"}),
            ),
            (
                "episode action observation kind",
                self.rows(|episode, _, action, seen| cells![episode, action, seen, "in"])
                    .into_iter()
                    .flat_map(|row| [cells!["x", "", "NA", "out"], row])
                    .collect(),
                json!({"where": ["kind=in"]}),
            ),
        ];
        let mut texts: Vec<_> =
            tables.into_iter().map(|(header, rows, choices)| (self.table(header, rows), choices)).collect();
        let object = |row: Vec<String>| json!({"episode": row[0], "action": row[1], "observation": Some(&row[2]).filter(|seen| !seen.is_empty())});
        let objects: Vec<Value> = self
            .rows(|episode, _, action, seen| cells![episode, action, seen])
            .into_iter()
            .map(object)
            .collect();
        texts.push((objects.iter().map(|object| format!("{object}\n")).collect(), json!({})));
        texts.push((format!("{:#}", Value::from(objects)), json!({})));
        texts.push((json!(log).to_string(), json!({})));
        texts
    }

    fn without_actions(&mut self) -> Vec<(String, Value)> {
        let mark = |seen: &String| if seen.is_empty() { "NA".into() } else { seen.clone() };
        let lists: Rows =
            self.log.iter().map(|steps| steps.iter().map(|(_, seen)| mark(seen)).collect()).collect();
        let wide = lists.iter().enumerate().map(|(id, list)| {
            [vec![id.to_string()], list.clone(), vec![String::new(); 12 - list.len()]].concat()
        });
        let (wide, cells) = (
            wide.collect(),
            lists.iter().enumerate().map(|(id, list)| vec![id.to_string(), list.join(" > ")]).collect(),
        );
        vec![
            (
                self.table("id t1 t2 t3 t4 t5 t6 t7 t8 t9 t10 t11 t12", wide),
                json!({"layout": "wide", "columns": "t1:t12", "missing": ["NA"]}),
            ),
            (self.table("id observation", cells), json!({"step_separator": ">", "missing": ["NA"]})),
            (
                lists.iter().map(|list| list.join(" ") + "\n").collect(),
                json!({"layout": "lines", "split": "words", "missing": ["NA"]}),
            ),
            (json!(lists).to_string(), json!({"missing": ["NA"]})),
        ]
    }
}

fn read(text: &str, choices: Value) -> String {
    brief(&Dataset::parse("log", text, &reading(choices)).unwrap_or_else(|why| panic!("{why}\n{text}")))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn in_tables_lines_and_json(log in tidy_logs(), seed: u64) {
        let mut writer = Writer { log: &log, rng: Rng::from_word(seed) };
        for (has_actions, texts) in [(true, writer.with_actions()), (false, writer.without_actions())] {
            for (text, choices) in texts {
                prop_assert_eq!(read(&text, choices), expected(&log, has_actions), "{}", text);
            }
        }
    }

    #[test]
    fn as_transitions(mut log in tidy_logs(), seed: u64) {
        log.iter_mut().for_each(|episode| episode[0].0 = "start".into());
        let row = |episode: usize, steps: &[(String, String)]| vec![episode.to_string(), steps[0].1.clone(), steps[1].0.clone(), steps[1].1.clone()];
        let rows = log.iter().enumerate().flat_map(|(episode, steps)| steps.windows(2).map(move |steps| row(episode, steps))).collect();
        let text = Writer { log: &log, rng: Rng::from_word(seed) }.table("episode observation action next_observation", rows);
        prop_assert_eq!(read(&text, json!({})), expected(&log, true));
    }

    #[test]
    fn as_letters_and_strings(strings in prop::collection::vec("[ACGT]{2,150}", 1..6)) {
        let spelled = |spell: &dyn Fn(char) -> String, end: &str| {
            let episode = |string: &String| string.chars().map(spell).collect::<Vec<_>>().join(" ") + end;
            strings.iter().map(episode).collect::<Vec<_>>()
        };
        let letters = spelled(&|letter| letter.into(), "").join(" | ");
        let folded = |string: &String| string.as_bytes().chunks(60).map(|line| format!("{}\n", line.escape_ascii())).collect::<String>();
        let fasta: String = strings.iter().map(|string| format!(">read\n{}", folded(string))).collect();
        prop_assert_eq!(&read(&fasta, json!({})), &letters);
        prop_assert_eq!(&read(&strings.join("\r\n"), json!({"layout": "lines", "split": "characters"})), &letters);
        let digit = |letter| "ACGT".find(letter).unwrap().to_string();
        for label in ["", "1 "] {
            let lines = strings.iter().zip(spelled(&digit, "\n")).map(|(string, line)| format!("{label}{} {line}", string.len()));
            let text = format!("{} 4\n{}", strings.len(), lines.collect::<String>());
            prop_assert_eq!(read(&text, json!({})), spelled(&digit, " end").join(" | "));
        }
    }
}
