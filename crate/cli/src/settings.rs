//! The settings page of the manual, made from the declarations.

use psr_core::domain::BUILTINS;
use psr_core::experiment::RUN_SETTINGS;
use psr_core::experiment::planning::PLAN_SETTINGS;
use psr_core::learner::METHODS;
use psr_core::settings::Setting;

const INTRODUCTION: &str = "\
# Settings

`psr settings` prints this page. A key is the same in a link (`&cg.window=200`) and on the command line
(`--set cg.window=200`), and a missing key takes its default.

## The experiment

| Key | Default | Takes | Meaning |
|---|---|---|---|
| `domain` | float-reset | a list of the names below, or of files | What to learn. |
| `learner` | cg,markov | a list of the names below | `cg,cg~b` runs one learner twice, and `cg~b.window` sets the second one. |
| `sweep` | none | keys, a colon and values | `cg.window:100,300` runs each value. Several keys vary together. |
";

const TABLE_HEAD: &str = "| Key | Default | Takes | Meaning |\n|---|---|---|---|\n";

fn rows(prefix: &str, settings: &[Setting]) -> String {
    let row = |setting: &Setting| {
        let Setting { key, name, symbol, help, .. } = setting;
        let symbol = if symbol.is_empty() { String::new() } else { format!(" ({symbol})") };
        format!(
            "| `{prefix}{key}` | {} | {} | {name}{symbol}. {help} |\n",
            setting.default_text(),
            setting.allowed()
        )
    };
    settings.iter().map(row).collect()
}

pub fn manual() -> String {
    let mut page = format!(
        "{INTRODUCTION}{}\n## Domains\n\n| Name | World | Source |\n|---|---|---|\n",
        rows("", RUN_SETTINGS)
    );
    page.extend(
        BUILTINS
            .iter()
            .map(|domain| format!("| `{}` | {} | {} |\n", domain.name, domain.about, domain.source)),
    );
    page += "\n## Learners\n";
    for method in METHODS {
        page += &format!("\n### `{}`: {}\n\n{}\n", method.name, method.title, method.about);
        if !method.settings.is_empty() {
            page += &format!("\n{TABLE_HEAD}{}", rows(&format!("{}.", method.name), method.settings));
        }
    }
    page + &format!("\n## Planning\n\n{TABLE_HEAD}{}", rows("plan.", PLAN_SETTINGS))
}
