//! The settings page of the manual, made from the declarations.

use anyhow::Result;
use psr::catalogue::{Catalogue, Control};
use psr::settings::Setting;

const INTRODUCTION: &str = "\
# Settings

`psr settings` prints this page. A key is the same in a link (`&cg.window=200`) and on the command line
(`--set cg.window=200`), and a missing key takes its default.

## The experiment

| Key | Default | Takes | Meaning |
|---|---|---|---|
| `domain` | {domain} | a list of the names below, or of files | What to learn. |
| `learner` | {learner} | a list of the names below | `cg,cg~b` runs one learner twice, and `cg~b.window` sets the second one. |
| `sweep` | none | keys, a colon and values | `cg.window:100,300` runs each value. Several keys vary together. |
";

const TABLE_HEAD: &str = "| Key | Default | Takes | Meaning |\n|---|---|---|---|\n";

fn rows(prefix: &str, controls: &[Control]) -> String {
    let row = |Control { setting: Setting { key, name, symbol, help, .. }, default, allowed }: &Control| {
        let symbol = if symbol.is_empty() { String::new() } else { format!(" ({symbol})") };
        format!("| `{prefix}{key}` | {default} | {allowed} | {name}{symbol}. {help} |\n")
    };
    controls.iter().map(row).collect()
}

pub fn manual() -> Result<String> {
    let Catalogue { run_settings, domains, learners, plan_settings, defaults, .. } = Catalogue::new()?;
    let fill = |text: String, (key, value): &(String, String)| text.replace(&format!("{{{key}}}"), value);
    let introduction = defaults.iter().fold(INTRODUCTION.into(), fill);
    let mut page = format!(
        "{introduction}{}\n## Domains\n\n| Name | World | Source |\n|---|---|---|\n",
        rows("", &run_settings)
    );
    page.extend(
        domains
            .iter()
            .map(|domain| format!("| `{}` | {} | {} |\n", domain.name, domain.about, domain.source)),
    );
    page += "\n## Learners\n";
    for learner in learners {
        page += &format!("\n### `{}`: {}\n\n{}\n", learner.name, learner.title, learner.about);
        if !learner.settings.is_empty() {
            page += &format!("\n{TABLE_HEAD}{}", rows(&format!("{}.", learner.name), &learner.settings));
        }
    }
    Ok(page + &format!("\n## Planning\n\n{TABLE_HEAD}{}", rows("plan.", &plan_settings)))
}
